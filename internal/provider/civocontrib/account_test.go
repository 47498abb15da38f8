package civocontrib_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"xcluster.dev/function-xcluster/internal/civoapi"
	"xcluster.dev/function-xcluster/internal/provider/catalog"
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/simulate/civocontrib"
	"xcluster.dev/function-xcluster/internal/story"
)

const (
	small  = "g4s.kube.small"
	medium = "g4s.kube.medium"
	large  = "g4s.kube.large"
)

// An account is a simulated one, with its API on loopback and one replica of the function.
type account struct {
	*civocontrib.Cloud
	api    *civocontrib.API
	server *httptest.Server
	client *civoapi.Client
	// seconds is the cache's clock, and secondsPerRound how far each round moves it.
	seconds         atomic.Int64
	secondsPerRound int64
}

func newAccount(t *testing.T) *account {
	a := &account{Cloud: civocontrib.New(), secondsPerRound: 60}
	a.api = civocontrib.NewAPI(a.Cloud)
	a.server = httptest.NewServer(a.api)
	a.client = civoapi.New(civoapi.Options{Transport: a, Now: func() time.Time { return time.Unix(a.seconds.Load(), 0) }, Patience: time.Minute})
	t.Cleanup(func() {
		a.server.Close()
		if i := slices.IndexFunc(a.api.Requests(), func(request string) bool { return !strings.HasPrefix(request, "GET ") }); i >= 0 {
			t.Errorf("the function sent %s", a.api.Requests()[i])
		}
	})
	return a
}

// RoundTrip lets nothing leave for another address than the test's server.
func (a *account) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Host != a.server.Listener.Addr().String() {
		return nil, fmt.Errorf("%s is not the test's server", r.URL.Host)
	}
	return a.server.Client().Transport.RoundTrip(r)
}

// story is a claim on this account. Its namespace may choose any cloud name.
func (a *account) story(t *testing.T) *story.Story {
	profile := story.CivoContrib()
	profile.Setup = func(s *story.Story) {
		s.World = simulate.NewWorld(catalog.WithCivoAPI(a.client), a.Cloud, story.Start)
		s.AfterTick = func() { a.seconds.Add(a.secondsPerRound) }
		s.Credentials = map[string]map[string][]byte{"civo": {"default": []byte(civocontrib.Token + "\n")}}
		s.Input = map[string]any{
			"civo":     map[string]any{"apiURL": a.server.URL},
			"adoption": []any{map[string]any{"namespaces": []any{"team-a"}, "names": []any{"*"}}},
		}
	}
	s := story.New(t, profile, story.Claim)
	check := s.AfterReconcile
	s.AfterReconcile = func(r *simulate.Reconciled) {
		check(r)
		if text, err := proto.Marshal(r.Response); err != nil || bytes.Contains(text, []byte(civocontrib.Token)) {
			s.Fatalf("the response holds the token, or cannot be read: %v", err)
		}
		wantNoSwap(s, r)
	}
	return s
}

func connected(t *testing.T) (*story.Story, *account) {
	t.Parallel()
	a := newAccount(t)
	return a.story(t), a
}

func tokenless(t *testing.T) (*story.Story, *account) {
	s, a := connected(t)
	s.Credentials = nil
	return s, a
}

func poolIDs(pools any) []string {
	list, _ := pools.([]any)
	ids := make([]string, len(list))
	for i, pool := range list {
		ids[i], _ = simulate.At(pool, "id").(string)
	}
	return ids
}

func listed(s *story.Story) []string { return poolIDs(s.Desired("cluster", "spec", "pools")) }

// wantNoSwap demands that no write both adds and removes a pool, which the provider would not notice.
func wantNoSwap(s *story.Story, r *simulate.Reconciled) {
	if r.Failure != nil {
		return
	}
	before := poolIDs(simulate.At(r.Request.GetObserved().GetResources()["xcluster.cluster"].GetResource().AsMap(), "spec", "pools"))
	lacks := func(ids []string) func(string) bool {
		return func(id string) bool { return !slices.Contains(ids, id) }
	}
	if after := listed(s); slices.ContainsFunc(after, lacks(before)) && slices.ContainsFunc(before, lacks(after)) {
		s.Fatalf("one write goes from the pools %v to %v", before, after)
	}
}

func (a *account) answer(status int, body string) {
	a.api.FailWith(func(w http.ResponseWriter, _ *http.Request) bool {
		w.WriteHeader(status)
		fmt.Fprint(w, body)
		return true
	})
}

func addConfig(s *story.Story, name, region string) {
	s.Load([]*unstructured.Unstructured{{Object: map[string]any{
		"apiVersion": "civo.crossplane.io/v1alpha1", "kind": "ProviderConfig",
		"metadata": map[string]any{"name": name}, "spec": map[string]any{"region": region},
	}}})
}

func wantCalls(s *story.Story, since, creates, updates, deletes int) {
	s.T.Helper()
	if s.Calls(since, simulate.Create) != creates || s.Calls(since, simulate.Update) != updates || s.Calls(since, simulate.Delete) != deletes {
		s.Fatalf("the calls were %+v, want %d creates, %d updates and %d deletes", s.Cloud.Operations()[since:], creates, updates, deletes)
	}
}
