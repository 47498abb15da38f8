package main

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/crossplane/crossplane-runtime/v2/pkg/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"xcluster.dev/function-xcluster/internal/engine"
	"xcluster.dev/function-xcluster/internal/metrics"
)

// Function adapts the engine to gRPC.
type Function struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	engine *engine.Engine
	fleet  *metrics.Fleet
	log    logging.Logger
}

// RunFunction runs one reconcile. Requests hold kubeconfigs and tokens, so none is ever logged.
func (f *Function) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (rsp *fnv1.RunFunctionResponse, _ error) {
	defer func() {
		// One cluster's fault must not take the function from the others.
		if cause := recover(); cause != nil {
			f.log.Info("Recovered from a panic", "tag", req.GetMeta().GetTag(), "cause", fmt.Sprint(cause), "stack", string(debug.Stack()))
			failure := engine.Failure{Reason: engine.ReasonInternalError, Message: "the function panicked and changed nothing: its log has the details"}
			rsp = failure.Response(req)
		}
	}()

	outcome := f.engine.Run(ctx, req)
	f.fleet.Observe(outcome)
	f.log.Debug("Reconciled", "cluster", outcome.ClusterID, "reason", outcome.Reason())
	return outcome.Response, nil
}
