package providers

import (
	"context"
	"encoding/base64"
	"maps"
	"reflect"
	"slices"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"xcluster.dev/function-xcluster/internal/simulate"
)

const fieldManager = "simulated-provider"

// write stores what one reconcile changed. The cloud has moved already, so a conflict cannot be left to the next
// pass: the same edit is made again on the newer object.
func (a *api) write(ctx context.Context, before, after *unstructured.Unstructured) error {
	if reflect.DeepEqual(before.Object, after.Object) {
		return nil
	}
	w := a.kinds[simulate.KindOf(before)]
	for live := before; ; {
		err := w.update(ctx, live, rebase(live, before, after))
		if kerrors.IsConflict(err) {
			if live, err = w.resource.Namespace(before.GetNamespace()).Get(ctx, before.GetName(), metav1.GetOptions{}); err == nil && live.GetUID() == before.GetUID() {
				continue
			}
		}
		if kerrors.IsNotFound(err) {
			return nil
		}
		return err
	}
}

// update writes the object and then its status, each only if it differs.
func (w *watched) update(ctx context.Context, live, next *unstructured.Unstructured) (err error) {
	resource, options := w.resource.Namespace(live.GetNamespace()), metav1.UpdateOptions{FieldManager: fieldManager}
	status := next.Object["status"]
	if !reflect.DeepEqual(withoutStatus(live), withoutStatus(next)) {
		if live, err = resource.Update(ctx, next, options); err != nil {
			return err
		}
		w.latest.Mutation(live)
	}
	if reflect.DeepEqual(live.Object["status"], status) {
		return nil
	}
	next = live.DeepCopy()
	next.Object["status"] = status
	if live, err = resource.UpdateStatus(ctx, next, options); err == nil {
		w.latest.Mutation(live)
	}
	return err
}

func withoutStatus(object *unstructured.Unstructured) map[string]any {
	fields := maps.Clone(object.Object)
	delete(fields, "status")
	return fields
}

// rebase makes the edit from before to after on a copy of live. Where someone else changed the same field, they win.
func rebase(live, before, after *unstructured.Unstructured) *unstructured.Unstructured {
	next := live.DeepCopy()
	carryOver(next.Object, before.Object, after.Object)
	for _, finalizer := range slices.Concat(before.GetFinalizers(), after.GetFinalizers()) {
		if had, has := slices.Contains(before.GetFinalizers(), finalizer), slices.Contains(after.GetFinalizers(), finalizer); had != has {
			simulate.SetFinalizer(next, finalizer, has)
		}
	}
	return next
}

func carryOver(live, before, after map[string]any) {
	for name, was := range before {
		if _, kept := after[name]; !kept && reflect.DeepEqual(live[name], was) {
			delete(live, name)
		}
	}
	for name, is := range after {
		switch {
		case reflect.DeepEqual(before[name], is):
		case simulate.AsMap(is) != nil && simulate.AsMap(live[name]) != nil:
			carryOver(simulate.AsMap(live[name]), simulate.AsMap(before[name]), simulate.AsMap(is))
		case reflect.DeepEqual(live[name], before[name]):
			live[name] = runtime.DeepCopyJSONValue(is)
		}
	}
}

// connectionSecret is the Secret that a managed resource asks for, or nil.
func connectionSecret(owner *unstructured.Unstructured, connection map[string][]byte) *unstructured.Unstructured {
	ref, _, _ := unstructured.NestedStringMap(owner.Object, "spec", "writeConnectionSecretToRef")
	if ref == nil || len(connection) == 0 {
		return nil
	}
	data := map[string]any{}
	for key, value := range connection {
		data[key] = base64.StdEncoding.EncodeToString(value)
	}
	secret := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": "Secret", "type": "connection.crossplane.io/v1alpha1", "data": data}}
	secret.SetName(ref["name"])
	if secret.SetNamespace(owner.GetNamespace()); owner.GetNamespace() == "" {
		secret.SetNamespace(ref["namespace"])
	}
	secret.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(owner, owner.GroupVersionKind())})
	return secret
}
