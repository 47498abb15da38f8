package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/simulate/clouds"
	"xcluster.dev/function-xcluster/internal/wire"
)

type object = map[string]any

// convergedRequest is what Crossplane sends for an AKS claim at rest.
func convergedRequest(ctx context.Context, pools int) (*fnv1.RunFunctionRequest, error) {
	w := clouds.NewWorld("aks", time.Now())
	w.Apply(claim(pools))
	if err := w.Settle(ctx, 100); err != nil {
		return nil, err
	}
	if w.Last.Report == nil || !w.Last.Report.Converged.Holds() {
		return nil, errors.New("the simulated cluster did not converge: " + w.Last.Reason())
	}
	req := proto.CloneOf(w.Last.Request)
	addServerFields(req.GetObserved().GetComposite().GetResource())
	for _, resource := range req.GetObserved().GetResources() {
		addStatusFields(resource.GetResource())
		addServerFields(resource.GetResource())
	}
	return req, nil
}

func claim(pools int) *unstructured.Unstructured {
	list := []any{object{"name": "system", "size": "Standard_D4s_v5", "count": 3}}
	for i := 1; i < pools; i++ {
		pool := object{
			"name": fmt.Sprintf("pool%d", i), "size": "Standard_D8s_v5", "zones": []any{"1", "2", "3"},
			"labels": object{"team": fmt.Sprintf("team-%d", i), "tier": "batch"},
			"taints": []any{object{"key": "dedicated", "value": "batch", "effect": "NoSchedule"}},
		}
		if i%2 == 0 {
			pool["count"] = 3
		} else {
			pool["autoscaling"] = object{"min": 1, "max": 10}
		}
		list = append(list, pool)
	}
	return &unstructured.Unstructured{Object: simulate.AsMap(simulate.WholeNumbers(object{
		"apiVersion": "xcluster.dev/v1alpha1", "kind": "XClusterClaim", "metadata": object{"name": "shop", "namespace": "team-a"},
		"spec": object{"provider": "aks", "region": "westeurope", "version": "1.33", "pools": list},
	}))}
}

// addStatusFields adds what the real controllers report and the simulated ones leave out.
func addStatusFields(resource *structpb.Struct) {
	switch wire.Get(resource, "kind").GetStringValue() {
	case "KubernetesClusterNodePool":
		for name, value := range (object{
			"capacityReservationGroupId": "", "evictionPolicy": "", "fipsEnabled": false, "gpuInstance": "", "hostEncryptionEnabled": false,
			"hostGroupId": "", "kubeletDiskType": "OS", "nodeImageVersion": "AKSUbuntu-2204gen2containerd-202601.07.0", "nodePublicIpEnabled": false,
			"nodePublicIpPrefixId": "", "osSku": "Ubuntu", "podSubnetId": "", "proximityPlacementGroupId": "", "scaleDownMode": "Delete",
			"ultraSsdEnabled": false, "vnetSubnetId": "", "workloadRuntime": "OCIContainer",
		}) {
			wire.Set(resource, wire.Value(value), "status", "atProvider", name)
		}
	case "ClusterUsage":
		wire.Set(resource, wire.Value([]object{{"type": "Ready", "status": "True", "reason": "Available", "lastTransitionTime": simulate.Epoch}}), "status", "conditions")
	}
}

// addServerFields adds what the API server and Crossplane put into metadata: above all managedFields,
// which repeats the name of every field under the manager that wrote it.
func addServerFields(resource *structpb.Struct) {
	const uid = "5f0c6b0e-6f5d-4a5e-9d53-0a1b2c3d4e5f"
	wire.Set(resource, wire.String(uid), "metadata", "uid")
	wire.Set(resource, wire.String(simulate.Epoch), "metadata", "creationTimestamp")
	wire.Set(resource, wire.String("shop-x7k2p"), "metadata", "labels", "crossplane.io/composite")
	wire.Set(resource, wire.String("shop"), "metadata", "labels", "crossplane.io/claim-name")
	wire.Set(resource, wire.String("team-a"), "metadata", "labels", "crossplane.io/claim-namespace")
	wire.Set(resource, wire.Value([]object{{
		"apiVersion": "xcluster.dev/v1alpha1", "kind": "XCluster", "name": "shop-x7k2p", "uid": uid, "controller": true, "blockOwnerDeletion": true,
	}}), "metadata", "ownerReferences")

	all := resource.AsMap()
	metadata := simulate.AsMap(all["metadata"])
	entry := func(manager, operation string, owned object) object {
		return object{"apiVersion": all["apiVersion"], "fieldsType": "FieldsV1", "manager": manager, "operation": operation, "time": simulate.Epoch, "fieldsV1": fieldSet(owned)}
	}
	entries := []object{entry("apiextensions.crossplane.io/composed/"+uid+uid, "Apply",
		object{"metadata": object{"labels": metadata["labels"], "annotations": metadata["annotations"], "ownerReferences": nil}, "spec": all["spec"]})}
	if status := all["status"]; status != nil {
		entries = append(entries,
			entry("provider", "Update", object{"metadata": object{"finalizers": nil}}),
			entry("provider", "Update", object{"status": status}))
	}
	wire.Set(resource, wire.Value(entries), "metadata", "managedFields")
}

func fieldSet(value any) object {
	set := object{}
	for name, child := range simulate.AsMap(value) {
		set["f:"+name] = fieldSet(child)
		if conditions, _ := child.([]any); name == "conditions" {
			for _, condition := range conditions {
				simulate.Child(set, "f:conditions")[fmt.Sprintf(`k:{"type":%q}`, simulate.At(condition, "type"))] = fieldSet(condition)
			}
		}
	}
	return set
}
