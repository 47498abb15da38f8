package engine_test

import (
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/story"
	"xcluster.dev/function-xcluster/internal/wire"
)

func TestARefusedDeletionIsNotReplayed(t *testing.T) {
	s := converged(t, story.Claim)
	replays := func(usage string) bool { return s.Desired("usage."+usage, "spec", "replayDeletion") == true }
	if !replays("pool.work.g1.uses.cluster") {
		t.Fatal("the teardown would wait for the garbage collector's back-off")
	}
	s.Edit(s.Object("cluster"), func(object *unstructured.Unstructured) {
		simulate.AsMap(simulate.At(object.Object, "metadata", "annotations"))["usage.crossplane.io/deletion-attempt-with-policy"] = "Background"
	})
	s.Converge()
	if replays("pool.work.g1.uses.cluster") || !replays("cluster.uses.resource-group") {
		t.Error("only the deletion of the cluster was refused, and only that must not be replayed")
	}
}

func TestTheClaimsGenerationIsReportedOnceItsSpecHasArrived(t *testing.T) {
	s := converged(t, story.Claim)
	s.Annotations[v1alpha1.AnnotationClaimGeneration] = "true"
	req := proto.CloneOf(s.Reconcile().Request)
	wire.Set(req.GetObserved().GetComposite().GetResource(), wire.Value(41), "status", "observedGeneration")
	if asked := s.Last.Response.GetRequirements().GetResources()["xcluster.claim"]; asked.GetKind() != v1alpha1.ClaimKind ||
		asked.GetMatchName() != s.Name || asked.GetNamespace() != s.Namespace {
		t.Fatalf("it asked for %v", asked)
	}

	reported := func() int64 {
		claim := s.Manifest()
		claim.SetGeneration(42)
		simulate.Child(claim.Object, "spec")["compositeDeletePolicy"] = "Foreground"
		req.RequiredResources["xcluster.claim"] = &fnv1.Resources{Items: []*fnv1.Resource{{Resource: wire.Encode(claim.Object)}}}
		return run(t, req).Report.Status.ObservedGeneration
	}
	if have := reported(); have != 42 {
		t.Errorf("with the same spec it reported %d, want 42", have)
	}
	s.Pool("work").Sizing = story.Count(9)
	if have := reported(); have != 41 {
		t.Errorf("with an edit on its way it reported %d, want 41", have)
	}
}
