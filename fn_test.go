package main

import (
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"xcluster.dev/function-xcluster/internal/engine"
	"xcluster.dev/function-xcluster/internal/metrics"
)

func TestAPanicIsAFatalResult(t *testing.T) {
	broken := engine.New(nil, func() time.Time { panic("the clock is broken") })
	f := &Function{engine: broken, fleet: metrics.NewFleet(time.Now), log: logging.NewNopLogger()}
	req := &fnv1.RunFunctionRequest{Desired: &fnv1.State{Resources: map[string]*fnv1.Resource{"earlier": {}}}}

	rsp, err := f.RunFunction(t.Context(), req)
	if err != nil || len(rsp.GetResults()) != 1 || rsp.GetResults()[0].GetSeverity() != fnv1.Severity_SEVERITY_FATAL {
		t.Fatalf("got %v, %v", rsp, err)
	}
	if rsp.GetConditions()[0].GetReason() != engine.ReasonInternalError || !proto.Equal(rsp.GetDesired(), req.GetDesired()) {
		t.Errorf("got %v", rsp)
	}
}
