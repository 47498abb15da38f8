package server

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/status"
)

// Crossplane uses one connection. Calls beyond this many wait on its side, where their requests are already.
const callsPerConnection = 16

// A call that takes longer is waiting for a cloud, not computing, and must not keep the others out.
const longestTurn = 100 * time.Millisecond

// takingTurns lets only as many calls be decoded and run at once as there are processors. A decoded request is ten
// times its size on the wire, so a burst of calls waits in its small form, and loses no time by it.
func takingTurns(service grpc.ServiceDesc) *grpc.ServiceDesc {
	turns := make(chan struct{}, runtime.GOMAXPROCS(0))
	service.Methods = slices.Clone(service.Methods)
	for i, method := range service.Methods {
		service.Methods[i].Handler = func(server any, ctx context.Context, decode func(any) error, interceptor grpc.UnaryServerInterceptor) (any, error) {
			select {
			case turns <- struct{}{}:
			case <-ctx.Done():
				return nil, status.FromContextError(ctx.Err()).Err()
			}
			release := sync.OnceFunc(func() { <-turns })
			defer release()
			defer time.AfterFunc(longestTurn, release).Stop()
			return method.Handler(server, ctx, decode, interceptor)
		}
	}
	return &service
}
