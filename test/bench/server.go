package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"

	function "github.com/crossplane/function-sdk-go"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/proto"
)

const maxMessageBytes = 64 << 20

// A server is a function in a process of its own, on loopback.
type server struct {
	process *exec.Cmd
	conn    *grpc.ClientConn
}

func start(ctx context.Context, program string, args ...string) (*server, error) {
	listener, err := (&net.ListenConfig{}).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := listener.Addr().String()
	if err := listener.Close(); err != nil {
		return nil, err
	}
	s := &server{process: exec.CommandContext(ctx, program, append(args, "--address", address)...)}
	if s.conn, err = connect(address); err != nil {
		return nil, err
	}
	return s, s.process.Start()
}

func connect(address string) (*grpc.ClientConn, error) {
	return grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
}

func (s *server) stop() {
	_ = s.conn.Close()
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}

func (s *server) call(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	rsp, err := fnv1.NewFunctionRunnerServiceClient(s.conn).RunFunction(ctx, req, grpc.WaitForReady(true), grpc.MaxCallRecvMsgSize(maxMessageBytes))
	for _, result := range rsp.GetResults() {
		if result.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
			err = errors.New(result.GetMessage())
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.process.Path, err)
	}
	return rsp, nil
}

// floorCommand is the least that a function built on the SDK can do: decode the request, and encode a response that it already has.
type floorCommand struct {
	Response string `type:"existingfile"`
	Address  string
}

type floor struct {
	fnv1.UnimplementedFunctionRunnerServiceServer
	response *fnv1.RunFunctionResponse
}

func (f *floor) RunFunction(context.Context, *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return f.response, nil
}

func (c *floorCommand) Run() error {
	encoded, err := os.ReadFile(c.Response)
	if err != nil {
		return err
	}
	f := &floor{response: &fnv1.RunFunctionResponse{}}
	if err := proto.Unmarshal(encoded, f.response); err != nil {
		return err
	}
	return function.Serve(f, function.Listen("tcp", c.Address), function.Insecure(true), function.MaxRecvMessageSize(maxMessageBytes), function.WithMetricsServer(""))
}
