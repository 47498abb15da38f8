package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/test/e2e/controlplane"
	"xcluster.dev/function-xcluster/test/e2e/platform"
)

const claim = `---
apiVersion: xcluster.dev/v1alpha1
kind: XClusterClaim
metadata: {name: shop-%[1]d, namespace: default}
spec:
  provider: %[2]s
  region: %[3]s
  version: %[4]q
  pools: [{name: system, size: %[5]s, count: 2}, {name: web, size: %[5]s, count: 3}, {name: batch, size: %[5]s, count: 1}]
`

// stalled is how long the fleet may go without getting any further.
const stalled = 20 * time.Minute

var claims = schema.GroupVersionResource{Group: v1alpha1.Group, Version: v1alpha1.Version, Resource: "xclusterclaims"}

type fleet struct {
	*platform.Platform
	size int
}

func (f *fleet) create(ctx context.Context) error {
	var manifests strings.Builder
	for i := range f.size {
		if i%2 == 0 {
			fmt.Fprintf(&manifests, claim, i, "civo", "LON1", "1.33.6-k3s1", "g4s.kube.small")
		} else {
			fmt.Fprintf(&manifests, claim, i, "aks", "westeurope", "1.33", "Standard_D2s_v5")
		}
	}
	return f.Apply(ctx, manifests.String())
}

// awaitCount waits until count reaches target, for as long as it keeps growing. It reports its progress once a minute.
func awaitCount(ctx context.Context, what string, target int, count func() (int, error)) error {
	progress := time.NewTicker(time.Minute)
	defer progress.Stop()
	for best, grew := 0, time.Now(); ; {
		asked := time.Now()
		n, err := count()
		switch {
		case err != nil || n >= target:
			return err
		case n > best:
			best, grew = n, time.Now()
		case time.Since(grew) > stalled:
			return fmt.Errorf("stalled at %d of %d %s", n, target, what)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-progress.C:
			fmt.Fprintf(os.Stderr, "Waiting, at %d of %d %s.\n", n, target, what)
		// Listing a large fleet is itself a load on the API server.
		case <-time.After(max(time.Second, min(20*time.Since(asked), 10*time.Second))):
		}
	}
}

func (f *fleet) awaitConverged(ctx context.Context) error {
	return awaitCount(ctx, "converged claims", f.size, func() (converged int, err error) {
		list, err := f.Client.Resource(claims).List(ctx, metav1.ListOptions{})
		if err != nil {
			return 0, err
		}
		for i := range list.Items {
			if errors.Join(controlplane.IsTrue(&list.Items[i], "Converged"), controlplane.IsTrue(&list.Items[i], "Ready")) == nil {
				converged++
			}
		}
		return converged, nil
	})
}

func (f *fleet) functionWork(ctx context.Context) (calls int, seconds float64, err error) {
	const method = `grpc_method="RunFunction"`
	count, err := platform.Metric(ctx, f.Function.MetricsAddress, "grpc_server_handling_seconds_count", method)
	if err != nil {
		return 0, 0, err
	}
	seconds, err = platform.Metric(ctx, f.Function.MetricsAddress, "grpc_server_handling_seconds_sum", method)
	return int(count), seconds, err
}

// awaitIdle waits until Crossplane has worked off its queues, and the providers have then looked at everything.
func (f *fleet) awaitIdle(ctx context.Context) error {
	if err := awaitCount(ctx, "idle moments", 1, func() (int, error) {
		queued, queueErr := platform.Metric(ctx, f.MetricsAddress, "workqueue_depth", "xclusters")
		active, activeErr := platform.Metric(ctx, f.MetricsAddress, "controller_runtime_active_workers", "xclusters")
		return 1 - int(queued+active), errors.Join(queueErr, activeErr)
	}); err != nil {
		return err
	}
	provider := f.Providers["civo"]
	return awaitCount(ctx, "passes", int(provider.Passes())+simulate.QuietRounds, func() (int, error) { return int(provider.Passes()), nil })
}

// versions maps each claim and composed resource to its resourceVersion, and each XR to its status.
func (f *fleet) versions(ctx context.Context) (map[string]string, error) {
	const name = `--output=jsonpath={range .items[*]}{.kind}/{.metadata.name} `
	objects, err := f.Kubectl(ctx, "", "get", "xclusterclaims,managed,clusterusages,secrets", "--all-namespaces", name+`{.metadata.resourceVersion}{"\n"}{end}`)
	if err != nil {
		return nil, err
	}
	composites, err := f.Kubectl(ctx, "", "get", "xclusters.xcluster.dev", name+`{.status}{"\n"}{end}`)
	versions := map[string]string{}
	for line := range strings.Lines(objects + composites) {
		object, version, _ := strings.Cut(line, " ")
		versions[object] = version
	}
	return versions, err
}

// checkRest makes Crossplane reconcile every XR again, since at rest it would not for half an hour.
func (f *fleet) checkRest(ctx context.Context) error {
	if err := f.awaitIdle(ctx); err != nil {
		return err
	}
	before, err := f.versions(ctx)
	if err != nil {
		return err
	}
	called, _, err := f.functionWork(ctx)
	if err != nil {
		return err
	}
	if _, err := f.Kubectl(ctx, "", "annotate", "xclusters.xcluster.dev", "--all", "example.org/touched=true"); err != nil {
		return err
	}
	calls := func() (int, error) {
		total, _, err := f.functionWork(ctx)
		return total - called, err
	}
	if err := errors.Join(awaitCount(ctx, "calls", f.size, calls), f.awaitIdle(ctx)); err != nil {
		return err
	}
	after, err := f.versions(ctx)
	if err != nil {
		return err
	}
	if !maps.Equal(before, after) {
		maps.DeleteFunc(after, func(object, version string) bool { return before[object] == version })
		return fmt.Errorf("these changed at rest: %v", after)
	}
	n, err := calls()
	fmt.Printf("At rest, one forced reconcile of each made %d calls, and changed none of %d objects.\n", n, len(after))
	return err
}
