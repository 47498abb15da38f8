package engine_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/engine"
	"xcluster.dev/function-xcluster/internal/record"
	"xcluster.dev/function-xcluster/internal/story"
	"xcluster.dev/function-xcluster/internal/wire"
)

type snapshot struct {
	request *fnv1.RunFunctionRequest
	atRest  bool
}

// snapshots are each provider's requests at rest and midway through a new size. None has credentials, so none reaches a network.
func snapshots(t testing.TB) []snapshot {
	t.Helper()
	var all []snapshot
	for _, profile := range story.Profiles() {
		s := story.New(t, profile, story.Claim)
		s.Quick = true
		take := func(atRest bool) {
			req := proto.CloneOf(s.Last.Request)
			req.Credentials = nil
			all = append(all, snapshot{req, atRest})
		}
		s.Converge()
		take(true)
		s.Pool("work").Size = profile.Sizes[1]
		s.Round()
		s.Round()
		take(false)
	}
	return all
}

// A slot is one place in a request that holds a value.
type slot struct {
	value  *structpb.Value
	remove func()
}

func slots(object *structpb.Struct) []slot {
	var all []slot
	var visit func(value *structpb.Value, remove func())
	visitFields := func(fields map[string]*structpb.Value) {
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			visit(fields[name], func() { delete(fields, name) })
		}
	}
	visit = func(value *structpb.Value, remove func()) {
		all = append(all, slot{value, remove})
		visitFields(value.GetStructValue().GetFields())
		for i, item := range value.GetListValue().GetValues() {
			visit(item, func() { value.GetListValue().Values = slices.Delete(value.GetListValue().GetValues(), i, i+1) })
		}
	}
	visitFields(object.GetFields())
	return all
}

// damage removes one value of an object, or puts JSON or plain text in its place.
func damage(object *structpb.Struct, place uint16, with string) {
	all := slots(object)
	if len(all) == 0 {
		return
	}
	target := all[int(place)%len(all)]
	if with == "" {
		target.remove()
		return
	}
	var value any
	if json.Unmarshal([]byte(with), &value) != nil {
		value = strings.ToValidUTF8(with, "?")
	}
	target.value.Kind = wire.Value(value).GetKind()
}

// recordOf is nil for a resource that has none.
func recordOf(resource *structpb.Struct) *structpb.Struct {
	stored := &structpb.Struct{}
	if stored.UnmarshalJSON([]byte(wire.Get(resource, "metadata", "annotations", record.Annotation).GetStringValue())) != nil {
		return nil
	}
	return stored
}

func damageRecord(resource *structpb.Struct, place uint16, with string) {
	if stored := recordOf(resource); stored != nil {
		damage(stored, place, with)
		wire.Set(resource, wire.String(wire.JSON(structpb.NewStructValue(stored))), "metadata", "annotations", record.Annotation)
	}
}

func poolInSpec(req *fnv1.RunFunctionRequest, name string) *structpb.Value {
	for _, pool := range wire.Get(req.GetObserved().GetComposite().GetResource(), "spec", "pools").GetListValue().GetValues() {
		if wire.Get(pool.GetStructValue(), "name").GetStringValue() == name {
			return pool
		}
	}
	return nil
}

// FuzzRun damages the spec, an observed resource or a record. There must be no panic, and no resource may be dropped
// unless its pool's entry in the spec was what changed.
func FuzzRun(f *testing.F) {
	all := snapshots(f)
	values := []string{"", "null", "-1", "0", "2.5", "1e30", "true", "[]", "{}", "x", "[null]", "2"}
	for which := range all {
		for i := range 3 * len(values) {
			f.Add(uint8(which), uint8(i), uint16(i*37+which), values[i/3])
		}
	}
	f.Fuzz(func(t *testing.T, which, target uint8, place uint16, with string) {
		base := all[int(which)%len(all)]
		req := proto.CloneOf(base.request)
		keys := slices.Sorted(maps.Keys(req.GetObserved().GetResources()))
		resource := req.GetObserved().GetResources()[keys[int(target/3)%len(keys)]].GetResource()
		switch target % 3 {
		case 0:
			damage(req.GetObserved().GetComposite().GetResource(), place, with)
		case 1:
			damage(resource, place, with)
		case 2:
			damageRecord(resource, place, with)
		}
		checkHarmless(t, base, req)
	})
}

// A fuzzer rarely hits one field among hundreds, so these are all tried.
func TestARecordThatLacksAnyOneFieldIsHarmless(t *testing.T) {
	t.Parallel()
	for _, base := range snapshots(t) {
		for key, resource := range base.request.GetObserved().GetResources() {
			for place := range slots(recordOf(resource.GetResource())) {
				req := proto.CloneOf(base.request)
				damageRecord(req.GetObserved().GetResources()[key].GetResource(), uint16(place), "")
				checkHarmless(t, base, req)
			}
		}
	}
}

func checkHarmless(t *testing.T, base snapshot, req *fnv1.RunFunctionRequest) {
	t.Helper()
	outcome := run(t, req)
	if outcome.Reason() == engine.ReasonInternalError {
		t.Fatal(outcome.Failure.Message)
	}
	if outcome.Failure == nil {
		checkDrops(t, base, req, outcome.Response)
		checkListedPools(t, base, req, outcome.Response)
	}
}

func checkDrops(t *testing.T, base snapshot, req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse) {
	t.Helper()
	kept := map[string]bool{}
	dropped := map[string]string{}
	for key, resource := range base.request.GetObserved().GetResources() {
		pool := wire.Get(resource.GetResource(), "metadata", "labels", v1alpha1.LabelPool).GetStringValue()
		switch {
		case strings.HasPrefix(key, "xcluster.secret.") || strings.HasPrefix(key, "xcluster.usage."):
			// These hold nothing, and follow names.
		case rsp.GetDesired().GetResources()[key] != nil:
			kept[pool] = true
		case pool == "" || proto.Equal(poolInSpec(base.request, pool), poolInSpec(req, pool)):
			dropped[key] = pool
		}
	}
	for key, pool := range dropped {
		// Midway, one of a pool's two generations may go.
		if base.atRest || pool == "" || !kept[pool] {
			t.Fatalf("%s was dropped with no reason in the spec", key)
		}
	}
}

// checkListedPools is for the providers that keep pools in a list, where a pool can go while every resource stays.
func checkListedPools(t *testing.T, base snapshot, req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse) {
	t.Helper()
	listed := func(state *fnv1.State) []record.Pool {
		text := wire.Get(state.GetResources()["xcluster.cluster"].GetResource(), "metadata", "annotations", record.Annotation)
		stored, err := record.Decode(text.GetStringValue())
		if err != nil {
			t.Fatalf("the cluster's record: %v", err)
		}
		return stored.Pools
	}
	kept := listed(rsp.GetDesired())
	for _, had := range listed(req.GetObserved()) {
		wanted := poolInSpec(req, had.Name)
		standsIn := func(g record.Pool) bool { return g.Name == had.Name && (g.CloudName == had.CloudName || !base.atRest) }
		if wanted != nil && proto.Equal(wanted, poolInSpec(base.request, had.Name)) && !slices.ContainsFunc(kept, standsIn) {
			t.Fatalf("%s was taken off the list with no reason in the spec", had.CloudName)
		}
	}
}
