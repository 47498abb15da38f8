package elasticache

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/provider/elasticache"
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/simulate/upjet"
)

// Classic is the classic provider's two controllers. Their calls return at once, and AWS then works in the background.
type Classic struct {
	service *Service
	ledger  *simulate.Ledger
	groups  map[string]*classicGroup
	subnets map[string]bool
}

// NewClassic records its calls in the account's ledger.
func NewClassic(service *Service, ledger *simulate.Ledger) *Classic {
	return &Classic{service: service, ledger: ledger, groups: map[string]*classicGroup{}, subnets: map[string]bool{}}
}

// ClassicKinds are those that Classic reconciles.
var ClassicKinds = []simulate.Kind{
	{APIVersion: elasticache.ClassicSubnetsKind.APIVersion, Name: elasticache.ClassicSubnetsKind.Name},
	{APIVersion: elasticache.ClassicGroupKind.APIVersion, Name: elasticache.ClassicGroupKind.Name},
}

// Inventory names what exists.
func (c *Classic) Inventory() []string {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(c.subnets)) {
		names = append(names, elasticache.ClassicSubnetsKind.Name+" "+name)
	}
	for _, name := range slices.Sorted(maps.Keys(c.groups)) {
		names = append(names, elasticache.ClassicGroupKind.Name+" "+name)
	}
	return names
}

// State is a group as AWS has it, under the names of the provider's spec. It is nil if there is none.
func (c *Classic) State(name string) upjet.Fields {
	if g := c.groups[name]; g != nil {
		return g.state
	}
	return nil
}

// A classicPass is one reconcile of one resource.
type classicPass struct {
	*Classic
	object *unstructured.Unstructured
	name   string
	spec   upjet.Fields
}

func (c *Classic) begin(object *unstructured.Unstructured) *classicPass {
	if simulate.ExternalName(object) == "" {
		simulate.SetExternalName(object, object.GetName())
	}
	return &classicPass{Classic: c, object: object, name: simulate.ExternalName(object), spec: simulate.Child(simulate.Child(object.Object, "spec"), "forProvider")}
}

// Seed makes AWS hold what a resource with a status describes.
func (c *Classic) Seed(object *unstructured.Unstructured) {
	switch p := c.begin(object); {
	case simulate.At(object.Object, "status", "atProvider") == nil:
	case object.GetKind() == elasticache.ClassicSubnetsKind.Name:
		c.subnets[p.name] = true
	default:
		c.groups[p.name] = p.newGroup()
	}
}

// Reconcile is one pass over one object.
func (c *Classic) Reconcile(object *unstructured.Unstructured) {
	p := c.begin(object)
	policies, _ := simulate.At(object.Object, "spec", "managementPolicies").([]any)
	var err error
	switch {
	case len(policies) > 0 && policies[0] != "*":
		err = fmt.Errorf("`spec.managementPolicies` is set to a non-default value but the feature is not enabled: %v", policies)
	case simulate.Terminating(object) && simulate.At(object.Object, "spec", "deletionPolicy") == v1alpha1.DeletionOrphan:
		simulate.SetFinalizer(object, upjet.Finalizer, false)
	case object.GetKind() == elasticache.ClassicSubnetsKind.Name:
		err = p.reconcileSubnets()
	default:
		err = p.reconcileGroup()
	}
	if err != nil {
		simulate.SetCondition(object, "Synced", false, "ReconcileError", err.Error())
		return
	}
	simulate.SetCondition(object, "Synced", true, "ReconcileSuccess", "")
}

// call makes one call to AWS, whose own verdict on it is refusal.
func (p *classicPass) call(verb simulate.Verb, refusal error) error {
	err := p.ledger.Attempt(simulate.Operation{Verb: verb, Kind: p.object.GetKind(), Cluster: p.object.GetLabels()[v1alpha1.LabelCluster]})
	if refusal != nil {
		err = refusal
	}
	if err != nil {
		return fmt.Errorf("%s failed: %w", verb, err)
	}
	return nil
}

func (p *classicPass) reconcileSubnets() error {
	terminating, exists := simulate.Terminating(p.object), p.subnets[p.name]
	simulate.SetFinalizer(p.object, upjet.Finalizer, exists || !terminating)
	switch {
	case terminating && exists:
		var refusal error
		for _, g := range p.groups {
			if g.state.Text("cacheSubnetGroupName") == p.name {
				refusal = errSubnetGroupInUse
			}
		}
		if err := p.call(simulate.Delete, refusal); err != nil {
			return err
		}
		delete(p.subnets, p.name)
	case exists:
		simulate.Child(p.object.Object, "status")["atProvider"] = map[string]any{"vpcId": "vpc-0"}
		simulate.SetCondition(p.object, "Ready", true, "Available", "")
	case !terminating:
		simulate.SetCondition(p.object, "Ready", false, "Creating", "")
		if err := p.call(simulate.Create, nil); err != nil {
			return err
		}
		p.subnets[p.name] = true
	}
	return nil
}
