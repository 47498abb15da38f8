package providers

import (
	"context"
	"log/slog"
	"time"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"

	"xcluster.dev/function-xcluster/internal/simulate"
)

// api implements simulate.API with informers. Only the provider's goroutine uses it.
type api struct {
	// life is the provider's. simulate.API has no place for a context.
	life   context.Context
	client dynamic.Interface
	mapper meta.RESTMapper
	log    *slog.Logger
	kinds  map[simulate.Kind]*watched
}

type watched struct {
	resource dynamic.NamespaceableResourceInterface
	store    cache.Store
	// latest lays the provider's own writes over the store, which may not have them yet.
	latest cache.MutationCache
}

func newAPI(life context.Context, config *rest.Config, log *slog.Logger) (*api, error) {
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	discoverer, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, err
	}
	groups, err := restmapper.GetAPIGroupResources(discoverer)
	if err != nil {
		return nil, err
	}
	return &api{life: life, client: client, mapper: restmapper.NewDiscoveryRESTMapper(groups), log: log, kinds: map[simulate.Kind]*watched{}}, nil
}

// watch starts a kind's informer on first use.
func (a *api) watch(kind simulate.Kind) (*watched, error) {
	if w := a.kinds[kind]; w != nil {
		return w, nil
	}
	gvk := schema.FromAPIVersionAndKind(kind.APIVersion, kind.Name)
	mapping, err := a.mapper.RESTMapping(gvk.GroupKind(), gvk.Version)
	if err != nil {
		return nil, err
	}
	informer := dynamicinformer.NewFilteredDynamicInformer(a.client, mapping.Resource, metav1.NamespaceAll, 0, cache.Indexers{}, nil).Informer()
	go informer.RunWithContext(a.life)
	if !cache.WaitForCacheSync(a.life.Done(), informer.HasSynced) {
		return nil, a.life.Err()
	}
	a.kinds[kind] = &watched{
		resource: a.client.Resource(mapping.Resource), store: informer.GetStore(),
		latest: cache.NewIntegerResourceVersionMutationCache(klog.Background(), informer.GetStore(), nil, time.Minute, false),
	}
	return a.kinds[kind], nil
}

func keyOf(object *unstructured.Unstructured) string { return cache.MetaObjectToName(object).String() }

func (a *api) list(kind simulate.Kind) []*unstructured.Unstructured {
	var objects []*unstructured.Unstructured
	for _, item := range a.kinds[kind].store.List() {
		objects = append(objects, item.(*unstructured.Unstructured))
	}
	return objects
}

// Get implements simulate.API.
func (a *api) Get(kind simulate.Kind, namespace, name string) *unstructured.Unstructured {
	w, err := a.watch(kind)
	if err != nil {
		a.log.Error("Cannot watch", "kind", kind, "error", err)
		return nil
	}
	item, _, _ := w.latest.GetByKey(cache.NewObjectName(namespace, name).String())
	object, _ := item.(*unstructured.Unstructured)
	return object
}

// Put implements simulate.API.
func (a *api) Put(object *unstructured.Unstructured) {
	if err := a.put(object); err != nil && a.life.Err() == nil {
		a.log.Error("Cannot put", "kind", object.GetKind(), "object", keyOf(object), "error", err)
	}
}

func (a *api) put(object *unstructured.Unstructured) error {
	w, err := a.watch(simulate.KindOf(object))
	if err != nil {
		return err
	}
	before := a.Get(simulate.KindOf(object), object.GetNamespace(), object.GetName())
	if before == nil {
		before, err = w.resource.Namespace(object.GetNamespace()).Create(a.life, object, metav1.CreateOptions{FieldManager: fieldManager})
	}
	if kerrors.IsAlreadyExists(err) {
		return nil // The informer is behind. The next pass sees it.
	} else if err != nil {
		return err
	}
	after := before.DeepCopy()
	for name, value := range object.Object {
		if name != "metadata" {
			after.Object[name] = value
		}
	}
	return a.write(a.life, before, after)
}
