package providers

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

func TestRebaseKeepsWhatOthersWroteMeanwhile(t *testing.T) {
	parse := func(text string) *unstructured.Unstructured {
		object := &unstructured.Unstructured{}
		if err := yaml.Unmarshal([]byte(text), &object.Object); err != nil {
			t.Fatal(err)
		}
		return object
	}
	before := parse(`{metadata: {finalizers: [mine]}, spec: {count: one}, status: {old: x}}`)
	after := parse(`{metadata: {finalizers: [], annotations: {id: a}}, spec: {count: one, disk: late, zone: late}, status: {new: x}}`)
	live := parse(`{metadata: {finalizers: [mine, theirs], annotations: {note: b}}, spec: {count: two, zone: chosen}, status: {old: x}}`)
	want := parse(`{metadata: {finalizers: [theirs], annotations: {id: a, note: b}}, spec: {count: two, disk: late, zone: chosen}, status: {new: x}}`)
	if diff := cmp.Diff(want, rebase(live, before, after)); diff != "" {
		t.Error(diff)
	}
}
