package civoapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/civo/civogo"
	"github.com/google/go-cmp/cmp"
	"github.com/prometheus/client_golang/prometheus"
)

const (
	token     = "a-token-for-tests"
	oneOfEach = `{"page":1,"pages":1,"items":[{"id":"1","name":"prod","status":"ACTIVE"}]}`
)

// A fake is an API with no socket, so that synctest's clock can stand in for the real one.
type fake struct {
	requests atomic.Int64
	answer   http.HandlerFunc
}

func (f *fake) RoundTrip(r *http.Request) (*http.Response, error) {
	f.requests.Add(1)
	w := httptest.NewRecorder()
	f.answer(w, r)
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	return w.Result(), nil
}

func replying(body string) *fake {
	return &fake{answer: func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }}
}

func open(c *Client) *Session {
	return c.Open(context.Background(), Account{URL: "http://civo.invalid", Token: token, Region: "lon1"})
}

func resting(*Cluster) bool { return true }
func moving(*Cluster) bool  { return false }

func (f *fake) want(t *testing.T, requests int64) {
	t.Helper()
	if have := f.requests.Load(); have != requests {
		t.Fatalf("%d requests so far, want %d", have, requests)
	}
}

func find(t *testing.T, s *Session, name, revision string, atRest func(*Cluster) bool) *Sighting {
	t.Helper()
	sighting, err := s.FindCluster(name, revision, atRest)
	if err != nil {
		t.Fatal(err)
	}
	return sighting
}

func counted(t *testing.T, c *Client) map[string]float64 {
	registry := prometheus.NewRegistry()
	registry.MustRegister(c.Metrics())
	families, err := registry.Gather()
	if err != nil || len(families) != 1 || families[0].GetName() != "xcluster_civo_lookups_total" {
		t.Fatalf("gathered %v, %v", families, err)
	}
	counts := map[string]float64{}
	for _, metric := range families[0].GetMetric() {
		counts[metric.GetLabel()[0].GetValue()+" "+metric.GetLabel()[1].GetValue()] = metric.GetCounter().GetValue()
	}
	return counts
}

func TestEveryPageIsReadAndNamesMatchExactly(t *testing.T) {
	names := map[string]string{"1": "prod-eu", "2": "Staging", "3": "prod"}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet || r.Header.Get("Authorization") != "bearer "+token || r.FormValue("region") != "LON1" {
			t.Errorf("the request is %s %s", r.Method, r.URL)
		}
		page := r.FormValue("page")
		fmt.Fprintf(w, `{"page":%s,"pages":3,"items":[{"id":"db0%[1]s","name":%q}]}`, page, names[page])
	}))
	defer server.Close()
	c := New(Options{Patience: time.Minute})
	s := c.Open(t.Context(), Account{URL: server.URL + "/", Token: token, Region: "lon1"})
	if prod := find(t, s, "prod", "", resting); prod.Cluster.ID != "db03" || prod.Lookalike {
		t.Errorf("prod is %+v", prod)
	}
	for name, lookalike := range map[string]bool{"eu": true, "staging": true, "db": true, "test": false} {
		if sighting := find(t, s, name, "", resting); sighting.Cluster != nil || sighting.Lookalike != lookalike {
			t.Errorf("%s is %+v", name, sighting)
		}
	}
}

func TestAFailureIsCivogosErrorAndIsRemembered(t *testing.T) {
	cases := map[string]struct {
		status int
		body   string
		result string
		is     error
		pause  time.Duration
	}{
		"401":          {401, token, "unauthorized", civogo.AuthenticationFailedError, usualPause},
		"429":          {429, "", "rate_limited", civogo.HTTPError{Code: 429}, 90 * time.Second},
		"500":          {500, token, "server_error", civogo.InternalServerError, usualPause},
		"a redirect":   {302, "", "refused", civogo.HTTPError{Code: 302}, usualPause},
		"cut short":    {200, oneOfEach[:30], "garbled", civogo.ResponseDecodeFailedError, usualPause},
		"null":         {200, "null", "garbled", civogo.ResponseDecodeFailedError, usualPause},
		"another page": {200, `{"page":2,"pages":2,"items":[]}`, "garbled", civogo.ResponseDecodeFailedError, usualPause},
		"endless":      {200, `{"page":1,"pages":101,"items":[]}`, "garbled", civogo.ResponseDecodeFailedError, usualPause},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				api := &fake{answer: func(w http.ResponseWriter, _ *http.Request) {
					w.Header().Set("Retry-After", "90")
					w.Header().Set("Location", "/elsewhere")
					w.WriteHeader(tc.status)
					fmt.Fprint(w, tc.body)
				}}
				c := New(Options{Transport: api})
				for i, wait := range []time.Duration{0, tc.pause - time.Second, time.Second} {
					time.Sleep(wait)
					if _, err := open(c).FindCluster("prod", "", moving); !errors.Is(err, tc.is) || strings.Contains(err.Error(), token) {
						t.Fatalf("the error is %v, want %v", err, tc.is)
					}
					api.want(t, int64(1+i/2))
				}
				if diff := cmp.Diff(map[string]float64{"clusters " + tc.result: 2}, counted(t, c)); diff != "" {
					t.Error(diff)
				}
			})
		})
	}
}

func TestOneFailedPageFailsTheList(t *testing.T) {
	api := &fake{answer: func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("page") == "2" {
			w.WriteHeader(http.StatusBadGateway)
		}
		fmt.Fprint(w, `{"page":1,"pages":2,"items":[{"name":"other"}]}`)
	}}
	if sighting, err := open(New(Options{Transport: api, Patience: time.Minute})).FindCluster("prod", "", resting); err == nil {
		t.Errorf("half a list gave %+v", sighting)
	}
}

func TestConcurrentLookupsAreOneAndAccountsStayApart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api := &fake{answer: func(w http.ResponseWriter, _ *http.Request) {
			time.Sleep(time.Second)
			fmt.Fprint(w, oneOfEach)
		}}
		c := New(Options{Transport: api})
		var all sync.WaitGroup
		for i := range 200 {
			all.Go(func() {
				if _, err := open(c).FindCluster(fmt.Sprint("shop-", i), "", moving); err != nil {
					t.Error(err)
				}
			})
		}
		all.Wait()
		api.want(t, 1)
		for _, other := range []Account{{"http://other.invalid", token, "LON1"}, {"http://civo.invalid", "other", "LON1"}, {"http://civo.invalid", token, "FRA1"}} {
			find(t, c.Open(t.Context(), other), "prod", "", resting)
		}
		api.want(t, 4)
	})
}

func TestTheCacheIsBounded(t *testing.T) {
	c := New(Options{Transport: replying(oneOfEach), Patience: time.Minute})
	for i := range 2 * maxAnswers {
		find(t, c.Open(t.Context(), Account{URL: "http://civo.invalid", Token: token, Region: fmt.Sprint(i)}), "prod", "", resting)
	}
	if held := c.answers.Len(); held != maxAnswers {
		t.Errorf("the cache holds %d answers", held)
	}
}

func TestACallWaitsTwoSecondsInAll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(Options{Transport: &fake{answer: func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }}})
		s, began := open(c), time.Now()
		_, clusters := s.FindCluster("prod", "", moving)
		_, quota := s.Quota()
		_, sizes := s.Sizes()
		for _, err := range []error{clusters, quota, sizes} {
			if !errors.Is(err, civogo.TimeoutError) {
				t.Errorf("the error is %v", err)
			}
		}
		if waited := time.Since(began); waited >= 2*time.Second {
			t.Errorf("the call waited %s", waited)
		}
		time.Sleep(fetchTimeout + time.Second)
		if diff := cmp.Diff(map[string]float64{"clusters timeout": 1, "quota timeout": 1, "sizes timeout": 1}, counted(t, c)); diff != "" {
			t.Error(diff)
		}
	})
}

func TestASlowAPIServesTheNextCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(Options{Transport: &fake{answer: func(w http.ResponseWriter, _ *http.Request) {
			time.Sleep(4 * time.Second)
			fmt.Fprint(w, oneOfEach)
		}}})
		if _, err := open(c).FindCluster("prod", "1", moving); !errors.Is(err, civogo.TimeoutError) {
			t.Fatalf("the error is %v", err)
		}
		for _, call := range []struct {
			revision string
			current  bool
		}{{"1", true}, {"2", false}, {"2", true}} {
			time.Sleep(30 * time.Second)
			if sighting := find(t, open(c), "prod", call.revision, moving); sighting.Cluster == nil || sighting.Current != call.current {
				t.Fatalf("revision %s gave %+v", call.revision, sighting)
			}
		}
		time.Sleep(fetchTimeout)
	})
}

func TestAListIsCurrentOnlyIfReadAfterTheRevision(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api := replying(oneOfEach)
		c := New(Options{Transport: api})
		for i, call := range []struct {
			wait     time.Duration
			revision string
			atRest   func(*Cluster) bool
			current  bool
			requests int64
		}{
			{0, "1", resting, true, 1},
			{time.Second, "2", resting, false, 1},
			{4 * time.Second, "2", resting, true, 2},
			{29 * time.Second, "2", resting, true, 2},
			{0, "2", moving, true, 3},
			{30 * time.Second, "2", resting, true, 4},
		} {
			time.Sleep(call.wait)
			if sighting := find(t, open(c), "prod", call.revision, call.atRest); sighting.Current != call.current {
				t.Fatalf("call %d gave %+v", i, sighting)
			}
			api.want(t, call.requests)
		}
	})
}

func TestOnlyActiveNodesServe(t *testing.T) {
	cases := map[string]struct {
		cluster string
		want    []Pool
	}{
		"with nodes": {
			`"status":"ACTIVE","required_pools":[{"id":"a","count":3},{"id":"c","count":1}],"pools":[{"id":"b","count":2},
			{"id":"a","count":2,"labels":{"kubernetes.civo.com/x":"y","tier":"web"},"instances":[{"status":"ACTIVE"},{"status":"BUILDING"}]}]`,
			[]Pool{{ID: "a", Target: 3, Nodes: 2, Serving: 1, Labels: map[string]string{"tier": "web"}}, {ID: "b", Target: 2}, {ID: "c", Target: 1}},
		},
		"counts only":          {`"status":"ACTIVE","pools":[{"id":"a","count":2}]`, []Pool{{ID: "a", Target: 2, Nodes: 2, Serving: 2}}},
		"counts only, at work": {`"status":"SCALING","pools":[{"id":"a","count":2}]`, []Pool{{ID: "a", Target: 2, Nodes: 2}}},
	}
	for name, tc := range cases {
		c := New(Options{Transport: replying(`{"page":1,"items":[{"name":"prod",` + tc.cluster + `}]}`), Patience: time.Minute})
		if diff := cmp.Diff(tc.want, find(t, open(c), "prod", "", resting).Cluster.Pools); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
