package engine_test

import (
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/engine"
	"xcluster.dev/function-xcluster/internal/record"
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/story"
	"xcluster.dev/function-xcluster/internal/wire"
)

func converged(t *testing.T, scope story.Scope) *story.Story {
	t.Helper()
	s := story.New(t, story.AKS(), scope)
	s.Converge()
	return s
}

func TestEarlierStepsAreKept(t *testing.T) {
	req := proto.CloneOf(converged(t, story.Claim).Last.Request)
	bucket := &fnv1.Resource{Resource: parse(t, "{kind: Bucket}"), Ready: fnv1.Ready_READY_FALSE}
	req.Context = parse(t, "{environment: prod}")
	req.Observed.Resources["later"] = bucket
	req.Desired = &fnv1.State{
		Composite: &fnv1.Resource{Resource: parse(t, "{status: {bucket: b}}"), Ready: fnv1.Ready_READY_FALSE, ConnectionDetails: map[string][]byte{"k": {1}}},
		Resources: map[string]*fnv1.Resource{"cluster": bucket},
	}
	sent := proto.CloneOf(req)

	rsp := run(t, req).Response
	xr := rsp.GetDesired().GetComposite()
	if !proto.Equal(rsp.GetDesired().GetResources()["cluster"], bucket) || !proto.Equal(rsp.GetContext(), sent.GetContext()) {
		t.Errorf("the earlier resource or the context is lost: %v", rsp)
	}
	if xr.GetReady() != fnv1.Ready_READY_FALSE || len(xr.GetConnectionDetails()) != 1 ||
		wire.Get(xr.GetResource(), "status", "bucket") == nil || wire.Get(xr.GetResource(), "status", "pools") == nil {
		t.Errorf("the composite is %v", xr)
	}
	if diff := cmp.Diff(sent, req, protocmp.Transform()); diff != "" {
		t.Errorf("the request was edited: %s", diff)
	}

	req.Desired.Resources["xcluster.mine"] = bucket
	if outcome := run(t, req); outcome.Reason() != engine.ReasonUnaccountedResource {
		t.Errorf("a key with this function's prefix gave %s", outcome.Reason())
	}
}

func TestARecordThatCannotBeTrustedIsFatal(t *testing.T) {
	for name, c := range map[string]struct {
		damage func(string) string
		says   string
	}{
		"missing":        {func(string) string { return "" }, "missing"},
		"cut short":      {func(text string) string { return text[:len(text)/2] }, "damaged"},
		"empty":          {func(string) string { return `{"format":1}` }, "damaged"},
		"a newer format": {func(text string) string { return strings.Replace(text, `"format":1`, `"format":2`, 1) }, "upgrade the function"},
		"a newer field":  {func(text string) string { return strings.Replace(text, `"size"`, `"gpu":1,"size"`, 1) }, "newer version"},
		"no count":       {func(text string) string { return strings.Replace(text, `"count":`, `"diskGB":`, 1) }, "no valid count"},
		"another pool's": {func(text string) string { return strings.ReplaceAll(text, `"name":"`, `"name":"x`) }, "damaged"},
	} {
		for _, key := range []string{"cluster", "pool.work.g1"} {
			t.Run(name+"/"+key, func(t *testing.T) {
				s := converged(t, story.Claim)
				s.Edit(s.Object(key), func(object *unstructured.Unstructured) {
					annotations := object.GetAnnotations()
					annotations[record.Annotation] = c.damage(annotations[record.Annotation])
					object.SetAnnotations(annotations)
				})
				s.Remove("work")
				before := s.Objects()
				s.Reconcile()
				s.WantCondition("Converged", "False", engine.ReasonUnreadableRecord, c.says, s.Object(key).GetName())
				if diff := cmp.Diff(before, s.Objects()); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func TestAProvidersPartOfARecordIsReadAsStrictly(t *testing.T) {
	for _, c := range []struct {
		profile      *story.Profile
		part, before string
	}{
		{story.Proxmox(), `"data":{"later":1},`, `"cluster":`},
		{story.CivoContrib(), `"notes":{"civoContrib":"{\"later\":1}"},`, `"owner":`},
	} {
		t.Run(c.profile.Name, func(t *testing.T) {
			s := story.New(t, c.profile, story.Claim)
			s.Converge()
			s.Edit(s.Object("cluster"), func(object *unstructured.Unstructured) {
				annotations := object.GetAnnotations()
				annotations[record.Annotation] = strings.Replace(annotations[record.Annotation], c.before, c.part+c.before, 1)
				object.SetAnnotations(annotations)
			})
			s.Reconcile()
			s.WantCondition("Converged", "False", engine.ReasonUnreadableRecord, "newer version", `"later"`)
		})
	}
}

func TestAResourceOfANewerVersionIsNotDeleted(t *testing.T) {
	req := proto.CloneOf(converged(t, story.Claim).Last.Request)
	req.Observed.Resources["xcluster.gateway"] = &fnv1.Resource{Resource: parse(t, "{kind: NATGateway, metadata: {name: egress}}")}
	if outcome := run(t, req); outcome.Reason() != engine.ReasonUnaccountedResource || !strings.Contains(outcome.Failure.Message, "NATGateway egress") {
		t.Errorf("got %+v", outcome.Failure)
	}
}

func TestIdentityIsCheckedAgainstTheRecord(t *testing.T) {
	for field, edit := range map[string]func(s *story.Story){
		"spec.provider":          func(s *story.Story) { s.Spec.Provider = "civo" },
		"spec.region":            func(s *story.Story) { s.Spec.Region = "eastus" },
		"spec.name":              func(s *story.Story) { s.Spec.Name = "other" },
		"spec.primaryPool":       func(s *story.Story) { s.Spec.PrimaryPool = "work" },
		"spec.aks.resourceGroup": func(s *story.Story) { s.Spec.AKS = &v1alpha1.AKS{ResourceGroup: "other"} },
		"spec.pools":             func(s *story.Story) { s.Remove("system") },
		"metadata":               func(s *story.Story) { s.Namespace, s.Annotations["moved"] = "team-b", "yes" },
	} {
		t.Run(field, func(t *testing.T) {
			s := converged(t, story.Claim)
			edit(s)
			if failure := s.Reconcile().Failure; failure == nil || len(failure.Errors) != 1 || failure.Errors[0].Field != field {
				t.Errorf("got %+v", failure)
			}
		})
	}
}

func TestThePrimaryPoolNeverFollowsTheList(t *testing.T) {
	s := story.New(t, story.AKS(), story.Claim)
	s.Remove("system")
	s.Converge()
	s.Spec.Pools = append([]v1alpha1.Pool{s.Fixed("system", 1)}, s.Spec.Pools...)
	s.Converge()
	if name := s.Desired("cluster", "spec", "forProvider", "defaultNodePool", "name"); name != "work" {
		t.Errorf("the primary pool is %v", name)
	}
}

func TestWhereSecretsGo(t *testing.T) {
	for name, c := range map[string]struct {
		scope                  story.Scope
		input                  map[string]any
		kubeconfig, connection any
	}{
		"a claim":               {scope: story.Claim, kubeconfig: "team-a", connection: "crossplane-system"},
		"a namespaced XR":       {scope: story.Namespaced, input: map[string]any{"secretNamespace": "vault"}, kubeconfig: "team-a"},
		"no claim":              {scope: story.Unclaimed, kubeconfig: "crossplane-system", connection: "crossplane-system"},
		"no claim, by an input": {scope: story.Unclaimed, input: map[string]any{"secretNamespace": "vault"}, kubeconfig: "vault", connection: "vault"},
	} {
		t.Run(name, func(t *testing.T) {
			s := story.New(t, story.AKS(), c.scope)
			s.Input = c.input
			s.Converge()
			got := []any{s.Status().KubeconfigSecretRef.Namespace, s.Desired("cluster", "spec", "writeConnectionSecretToRef", "namespace")}
			if diff := cmp.Diff([]any{c.kubeconfig, c.connection}, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestANamespacedXRCannotPoseAsAClaim(t *testing.T) {
	req := proto.CloneOf(converged(t, story.Namespaced).Last.Request)
	before := run(t, req).Response
	xr := req.GetObserved().GetComposite().GetResource()
	wire.Set(xr, wire.Value(map[string]string{"crossplane.io/claim-name": "shop", "crossplane.io/claim-namespace": "team-b"}), "metadata", "labels")
	if !simulate.SameResources(before, run(t, req).Response) {
		t.Error("the labels changed the resources")
	}
}

func TestAProvidersErrorLosesItsSecrets(t *testing.T) {
	s := converged(t, story.Claim)
	message := "cannot apply:\n" + string(simulate.Kubeconfig(s.Status().CloudName)) + " with token: " + simulate.KubeconfigToken +
		" and -----BEGIN PRIVATE KEY-----\nMIIEvQ\n-----END PRIVATE KEY----- " + strings.Repeat("é", 5000) + " QuotaExceeded"
	s.Refuse(message, func(simulate.Operation) bool { return true })
	s.Pool("work").Sizing = story.Count(4)
	s.Settle()
	s.WantPhase("work", v1alpha1.PhaseFailed, "cannot apply", "[redacted]", "QuotaExceeded")
	if shown := s.Row("work").Message; len(shown) > 700 || strings.ContainsAny(shown, "\n") || strings.Contains(shown, "MIIEvQ") {
		t.Errorf("the message is %q", shown)
	}
}

func TestATroubleIsOneEvent(t *testing.T) {
	s := converged(t, story.Claim)
	s.Refuse("QuotaExceeded", func(simulate.Operation) bool { return true })
	s.Pool("work").Sizing = story.Count(4)
	var events []string
	for range 20 {
		s.Round()
		for _, result := range s.Last.Response.GetResults() {
			events = append(events, result.GetReason()+": "+result.GetMessage())
		}
	}
	want := []string{"InPlace: pool work: Change count from 3 to 4", "ProviderError: pool work: async update failed: QuotaExceeded"}
	if diff := cmp.Diff(want, events); diff != "" {
		t.Error(diff)
	}
}

func TestAPoolThatSomeoneDeletesComesBack(t *testing.T) {
	s := converged(t, story.Claim)
	s.DeleteObject(s.Object("pool.work.g1"))
	s.ForgetCapacity()
	s.Round()
	s.WantPhase("work", v1alpha1.PhasePending, "deleting")
	s.Converge()
}
