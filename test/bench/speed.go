package main

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"xcluster.dev/function-xcluster/internal/wire"
)

//go:embed peer.yaml.tmpl
var peerTemplate string

type speedCommand struct {
	Function string        `required:"" help:"This function's binary."`
	Peer     string        `required:"" help:"function-go-templating's binary."`
	Pools    []int         `default:"3,10,100,200"`
	Rounds   int           `default:"15" help:"How often each server has its turn."`
	Turn     time.Duration `default:"300ms" help:"How long a turn lasts."`
}

// A contestant is a server with the request that it gets, and its mean time a call in each turn.
type contestant struct {
	*server
	request *fnv1.RunFunctionRequest
	turns   []float64
}

func (c *speedCommand) Run(ctx context.Context) error {
	fmt.Println("| Pools | Request | Response | Floor | This function | Peer | Times the floor | Times the peer's speed |")
	fmt.Println("|---|---|---|---|---|---|---|---|")
	for _, pools := range c.Pools {
		if err := c.compare(ctx, pools); err != nil {
			return err
		}
	}
	return nil
}

func (c *speedCommand) compare(ctx context.Context, pools int) error {
	req, err := convergedRequest(ctx, pools)
	if err != nil {
		return err
	}
	ours, err := start(ctx, c.Function, "--insecure", "--metrics-address", "")
	if err != nil {
		return err
	}
	defer ours.stop()
	rsp, err := ours.call(ctx, req)
	if err != nil {
		return err
	}
	bare, err := startFloor(ctx, rsp)
	if err != nil {
		return err
	}
	defer bare.stop()
	peer, err := start(ctx, c.Peer, "--insecure", "--max-recv-message-size", "64")
	if err != nil {
		return err
	}
	defer peer.stop()
	peerReq, err := peerRequest(ctx, peer, req, pools)
	if err != nil {
		return err
	}

	all := []*contestant{{server: bare, request: req}, {server: ours, request: req}, {server: peer, request: peerReq}}
	for range c.Rounds {
		for _, each := range all {
			if err := each.takeTurn(ctx, c.Turn); err != nil {
				return err
			}
		}
	}
	fmt.Printf("| %d | %d KiB | %d KiB | %.2f ms | %.2f ms | %.2f ms | %.2f | %.2f |\n", pools, proto.Size(req)>>10, proto.Size(rsp)>>10,
		median(all[0].turns), median(all[1].turns), median(all[2].turns), ratio(all[1], all[0]), ratio(all[2], all[1]))
	return nil
}

func startFloor(ctx context.Context, rsp *fnv1.RunFunctionResponse) (*server, error) {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	encoded, err := proto.Marshal(rsp)
	if err != nil {
		return nil, err
	}
	file := filepath.Join(dir, "response")
	if err := os.WriteFile(file, encoded, 0o600); err != nil {
		return nil, err
	}
	s, err := start(ctx, os.Args[0], "floor", "--response", file)
	if err != nil {
		return nil, err
	}
	// Once it answers it has read the file.
	_, err = s.call(ctx, &fnv1.RunFunctionRequest{})
	return s, err
}

// peerRequest adds the template, and checks that the peer really renders every pool with it.
func peerRequest(ctx context.Context, peer *server, req *fnv1.RunFunctionRequest, pools int) (*fnv1.RunFunctionRequest, error) {
	req = proto.CloneOf(req)
	req.Input = wire.Encode(object{
		"apiVersion": "gotemplating.fn.crossplane.io/v1beta1", "kind": "GoTemplate", "source": "Inline", "inline": object{"template": peerTemplate},
	})
	rsp, err := peer.call(ctx, req)
	if rendered := len(rsp.GetDesired().GetResources()); err == nil && rendered != pools+1 {
		err = fmt.Errorf("the peer rendered %d resources for %d pools", rendered, pools)
	}
	return req, err
}

func (c *contestant) takeTurn(ctx context.Context, length time.Duration) error {
	calls, started := 0, time.Now()
	for ; calls < 3 || time.Since(started) < length; calls++ {
		if _, err := c.call(ctx, c.request); err != nil {
			return err
		}
	}
	c.turns = append(c.turns, time.Since(started).Seconds()*1000/float64(calls))
	return nil
}

// ratio compares turns of the same round, so that a change in the machine's load cancels out.
func ratio(a, b *contestant) float64 {
	ratios := make([]float64, len(a.turns))
	for i := range ratios {
		ratios[i] = a.turns[i] / b.turns[i]
	}
	return median(ratios)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
