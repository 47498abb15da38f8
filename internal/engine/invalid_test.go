package engine_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"xcluster.dev/function-xcluster/internal/engine"
	"xcluster.dev/function-xcluster/internal/provider/catalog"
	"xcluster.dev/function-xcluster/internal/wire"
)

func parse(t testing.TB, text string) *structpb.Struct {
	t.Helper()
	var object map[string]any
	if err := yaml.Unmarshal([]byte(text), &object); err != nil {
		t.Fatal(err)
	}
	return wire.Encode(object)
}

func request(t testing.TB, spec string) *fnv1.RunFunctionRequest {
	t.Helper()
	xr := parse(t, "{apiVersion: xcluster.dev/v1alpha1, kind: XCluster, metadata: {name: shop}, spec: {"+spec+"}}")
	return &fnv1.RunFunctionRequest{Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: xr}}}
}

func run(t testing.TB, req *fnv1.RunFunctionRequest) *engine.Outcome {
	t.Helper()
	return engine.New(catalog.Providers(), time.Now).Run(t.Context(), req)
}

const (
	onAKS  = `provider: aks, region: westeurope, version: "1.33", `
	onCivo = `provider: civo, region: LON1, version: 1.33.6-k3s1, `
	system = `{name: system, size: s, count: 1}`
)

func withPool(fields string) string {
	return "pools: [" + system + ", {name: b, size: s, " + fields + "}]"
}

func manyPools(count int) string {
	pools := system
	for i := 1; i < count; i++ {
		pools += fmt.Sprintf(", {name: p%d, size: s, count: 1}", i)
	}
	return pools
}

func TestBadInputIsRefusedByFieldPath(t *testing.T) {
	const b = "spec.pools[1]."
	for name, c := range map[string]struct {
		spec, input string
		fields      []string
		says        string
	}{
		"two pools with one name": {spec: onAKS + "pools: [" + system + ", " + system + "]", fields: []string{b + "name"}, says: "Duplicate"},
		"count with autoscaling":  {spec: onAKS + withPool("count: 1, autoscaling: {min: 1, max: 2}"), fields: []string{b + "autoscaling"}, says: "exactly one"},
		"neither":                 {spec: onAKS + withPool("spot: true"), fields: []string{b + "count"}},
		"min above max":           {spec: onAKS + withPool("autoscaling: {min: 3, max: 2}"), fields: []string{b + "autoscaling.min"}},
		"no min":                  {spec: onAKS + withPool("autoscaling: {max: 2}"), fields: []string{b + "autoscaling.min"}},
		"half a node":             {spec: onCivo + withPool("count: 2.5"), fields: []string{b + "count"}, says: "whole number"},
		"a quoted count":          {spec: onAKS + withPool(`count: "2"`), fields: []string{b + "count"}},
		"a negative count":        {spec: onAKS + withPool("count: -1"), fields: []string{b + "count"}},
		"a huge count":            {spec: onAKS + withPool("count: 1e30"), fields: []string{b + "count"}},
		"an unquoted version":     {spec: "provider: aks, region: r, version: 1.30, pools: [" + system + "]", fields: []string{"spec.version"}, says: "quotes"},
		"no pools":                {spec: onAKS + "pools: []", fields: []string{"spec.pools"}},
		"pools left out":          {spec: onAKS, fields: []string{"spec.pools"}},
		"an empty pool":           {spec: onAKS + "pools: [" + system + ", null]", fields: []string{"spec.pools[1]", b + "count"}},
		"an unknown provider":     {spec: "provider: azure, pools: [" + system + "]", fields: []string{"spec.provider"}, says: `"aks"`},
		"a misspelt field":        {spec: onAKS + withPool("count: 1, lables: {}"), fields: []string{b + "lables"}, says: "unknown field"},
		"what Civo lacks": {
			spec:   onCivo + withPool(`count: 0, spot: true, diskGB: 40, zones: [a], version: 1.32.1-k3s1, aks: {mode: User}`),
			fields: []string{b + "aks", b + "count", b + "diskGB", b + "spot", b + "version", b + "zones"},
		},
		"a minor on Civo":           {spec: `provider: civo, region: LON1, version: "1.33", pools: [` + system + "]", fields: []string{"spec.version"}, says: "k3s1"},
		"another provider's block":  {spec: onAKS + "civo: {cni: cilium}, pools: [" + system + "]", fields: []string{"spec.civo"}},
		"no primary pool":           {spec: onAKS + "pools: [{name: a, size: s, count: 1}, {name: b, size: s, count: 1}]", fields: []string{"spec.primaryPool"}},
		"an unknown primary pool":   {spec: onAKS + "primaryPool: c, pools: [" + system + "]", fields: []string{"spec.primaryPool"}},
		"a spot primary pool":       {spec: onAKS + "pools: [{name: a, size: s, count: 0, spot: true}]", fields: []string{"spec.pools[0].count", "spec.pools[0].spot"}},
		"labels":                    {spec: onAKS + withPool(`count: 1, labels: {a: 1, b: null, "c d": e}`), fields: []string{b + "labels", b + "labels[a]", b + "labels[b]"}},
		"a taint in a cloud's case": {spec: onAKS + withPool("count: 1, taints: [{key: a, effect: NO_SCHEDULE}]"), fields: []string{b + "taints[0].effect"}},
		"a pool ahead":              {spec: onAKS + withPool(`count: 1, version: "1.34"`), fields: []string{b + "version"}},
		"a name with no grant":      {spec: onAKS + "name: theirs, pools: [" + system + "]", fields: []string{"spec.name"}, says: "adoption"},
		"a range with host bits":    {spec: onCivo + "civo: {allowedCIDRs: [10.0.0.1/8]}, pools: [" + system + "]", fields: []string{"spec.civo.allowedCIDRs[0]"}},
		"two applications in one":   {spec: onCivo + `civo: {applications: ["a,b"]}, pools: [` + system + "]", fields: []string{"spec.civo.applications[0]"}},
		"overrides": {
			spec:   onAKS + withPool(`count: 1, overrides: {nodeCount: 9, kubernetesClusterId: x, maxPods: "9", managementPolicies: [Observe]}`),
			fields: []string{b + "overrides.kubernetesClusterId", b + "overrides.managementPolicies", b + "overrides.maxPods", b + "overrides.nodeCount"},
		},
		"a window": {
			spec:   onAKS + "maintenanceWindow: {cron: daily, duration: 1d, timeZone: CEST+2}, pools: [" + system + "]",
			fields: []string{"spec.maintenanceWindow.cron", "spec.maintenanceWindow.duration", "spec.maintenanceWindow.timeZone"},
		},
		"a schedule": {
			spec:   onCivo + withPool(`count: 1, schedules: [{name: n1, start: "0 20 * * *", end: "0 25 * * *", count: 0}]`),
			fields: []string{b + "schedules[0].count", b + "schedules[0].end"},
		},
		"the input": {
			spec: onAKS + "pools: [" + system + "]", input: "{kind: Inpt, polcy: {}, policy: {maxNodes: -1, versions: [1.30]}}",
			fields: []string{"input.kind", "input.polcy", "input.policy.maxNodes", "input.policy.versions[0]"},
		},
		"everything at once": {
			spec:   "provider: aks, version: 1.30, pools: [" + system + ", {name: system, size: s, count: 2.5}, {name: c, autoscaling: {min: 2, max: 1}}]",
			fields: []string{b + "count", b + "name", "spec.pools[2].autoscaling.min", "spec.pools[2].size", "spec.region", "spec.version"},
		},
		"too many pools": {spec: onAKS + "pools: [" + strings.Repeat(system+",", 201) + "]", fields: []string{"spec.pools"}, says: "at most 200"},
		"too many tags for the pools": {
			spec:   onAKS + "tags: {" + strings.Repeat("k", 500) + ": v}, pools: [" + manyPools(200) + "]",
			input:  "defaults: {tags: {owner: " + strings.Repeat("v", 2000) + "}}",
			fields: []string{"spec.tags"}, says: "the limit is 327680",
		},
		"too much text": {
			spec:   onAKS + "overrides: {a: " + strings.Repeat("x", 200<<10) + "}, pools: [" + system + "]",
			fields: []string{"spec"}, says: "the limit is 196608",
		},
	} {
		t.Run(name, func(t *testing.T) {
			req := request(t, c.spec)
			if c.input != "" {
				req.Input = parse(t, c.input)
			}
			outcome := run(t, req)
			if outcome.Failure == nil {
				t.Fatal("it was accepted")
			}
			var fields []string
			for _, err := range outcome.Failure.Errors {
				fields = append(fields, err.Field)
			}
			if diff := cmp.Diff(c.fields, fields); diff != "" || !strings.Contains(outcome.Failure.Message, c.says) {
				t.Errorf("%s\nwant it to say %q: %s", diff, c.says, outcome.Failure.Message)
			}
			rsp := outcome.Response
			got := fmt.Sprint(len(rsp.GetResults()), rsp.GetResults()[0].GetSeverity(), " ", rsp.GetConditions()[0].GetReason(), " ", len(rsp.GetDesired().GetResources()))
			if want := "1 SEVERITY_FATAL InvalidSpec 0"; got != want {
				t.Errorf("the response is %s, want %s", got, want)
			}
		})
	}
}
