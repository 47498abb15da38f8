package main

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"sync/atomic"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
)

type memoryCommand struct {
	Function string `required:"" help:"This function's binary."`
	Pools    int    `default:"10"`
	Callers  int    `default:"100"`
	Apart    bool   `help:"Give each caller a connection of its own. Crossplane uses one for all."`
	Calls    int    `default:"100000"`
}

func (c *memoryCommand) Run(ctx context.Context) error {
	req, err := convergedRequest(ctx, c.Pools)
	if err != nil {
		return err
	}
	s, err := start(ctx, c.Function, "--insecure", "--metrics-address", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer s.stop()
	if _, err := s.call(ctx, req); err != nil {
		return err
	}
	encoded, err := proto.Marshal(req)
	if err != nil {
		return err
	}
	fmt.Printf("| Calls, by %d callers at %d pools | Resident | Highest so far |\n|---|---|---|\n", c.Callers, c.Pools)
	const samples = 5
	for sample := 1; sample <= samples; sample++ {
		if err := c.hammer(ctx, s, encoded, c.Calls/samples); err != nil {
			return err
		}
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))
		if err != nil {
			return fmt.Errorf("resident memory is read from Linux's /proc: %w", err)
		}
		fmt.Printf("| %d | %.1f MiB | %.1f MiB |\n", sample*c.Calls/samples, mebibytes(status, "VmRSS"), mebibytes(status, "VmHWM"))
	}
	return nil
}

func (c *memoryCommand) hammer(ctx context.Context, s *server, request []byte, calls int) error {
	var made atomic.Int64
	callers, ctx := errgroup.WithContext(ctx)
	for range c.Callers {
		callers.Go(func() (err error) {
			s := *s
			if c.Apart {
				if s.conn, err = connect(s.conn.Target()); err != nil {
					return err
				}
				defer s.conn.Close()
			}
			for made.Add(1) <= int64(calls) {
				if err := s.conn.Invoke(ctx, fnv1.FunctionRunnerService_RunFunction_FullMethodName, request, nil, grpc.ForceCodec(rawCodec{})); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return callers.Wait()
}

// rawCodec sends bytes and discards the answer, so that the callers leave the processors to the function.
type rawCodec struct{}

func (rawCodec) Marshal(request any) ([]byte, error) { return request.([]byte), nil }
func (rawCodec) Unmarshal([]byte, any) error         { return nil }
func (rawCodec) Name() string                        { return "proto" }

func mebibytes(status []byte, name string) float64 {
	kibibytes, _ := strconv.ParseFloat(string(regexp.MustCompile(name + `:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	return kibibytes / 1024
}
