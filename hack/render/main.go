// Command render runs the Crossplane CLI's render on examples, against a
// function binary that it starts and stops. `make render` calls it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

var (
	function   = flag.String("function", "bin/function-xcluster", "the function's binary")
	crossplane = flag.String("crossplane", "crossplane", "the Crossplane CLI")
	core       = flag.String("core", "crossplane-core", "Crossplane's own binary")
	observed   = flag.String("observed", "", "a file of observed resources")
)

func main() {
	flag.Parse()
	if err := run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "render:", err)
		os.Exit(1)
	}
}

func run(examples []string) error {
	if len(examples) == 0 || *observed != "" && len(examples) > 1 {
		return errors.New("set EXAMPLE to a folder of example/ or to an XR's file; with OBSERVED, to only one")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	address, err := freeAddress(ctx)
	if err != nil {
		return err
	}
	server := exec.CommandContext(ctx, *function, "--insecure", "--address", address, "--metrics-address", "")
	server.Stdout, server.Stderr = os.Stderr, os.Stderr
	if err := server.Start(); err != nil {
		return err
	}
	exited := make(chan struct{})
	go func() {
		_ = server.Wait() // It ends by being killed.
		close(exited)
	}()
	defer func() {
		stop()
		<-exited
	}()
	if err := awaitListener(ctx, address, exited); err != nil {
		return err
	}

	for _, example := range examples {
		if err := render(ctx, example, address); err != nil {
			return fmt.Errorf("example %s: %w", example, err)
		}
	}
	return nil
}

func render(ctx context.Context, example, address string) error {
	xr := example
	if filepath.Ext(xr) != ".yaml" {
		xr = filepath.Join("example", example, "xr.yaml")
	}
	composition, err := compositionFor(xr)
	if err != nil {
		return err
	}
	args := []string{
		"render", xr, composition, "example/functions.yaml", "--crossplane-binary", *core,
		"--function-annotations", "render.crossplane.io/runtime-development-target=" + address,
	}
	if *observed != "" {
		args = append(args, "--observed-resources", *observed)
	}
	fmt.Println("#", xr)
	cmd := exec.CommandContext(ctx, *crossplane, args...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}

// compositionFor picks the Composition of the XR's scope. One beside the XR
// comes first, for examples that need a function input.
func compositionFor(xr string) (string, error) {
	data, err := os.ReadFile(xr)
	if err != nil {
		return "", err
	}
	var kind metav1.TypeMeta
	if err := yaml.Unmarshal(data, &kind); err != nil {
		return "", err
	}
	name := "composition.yaml"
	if strings.HasPrefix(kind.APIVersion, "m.xcluster.dev/") {
		name = "composition-namespaced.yaml"
	}
	own := filepath.Join(filepath.Dir(xr), name)
	if _, err := os.Stat(own); err == nil {
		return own, nil
	}
	return filepath.Join("example", name), nil
}

func freeAddress(ctx context.Context) (string, error) {
	l, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return l.Addr().String(), l.Close()
}

func awaitListener(ctx context.Context, address string, exited <-chan struct{}) error {
	deadline := time.After(time.Minute)
	for {
		if conn, err := new(net.Dialer).DialContext(ctx, "tcp", address); err == nil {
			return conn.Close()
		}
		select {
		case <-exited:
			return errors.New("the function exited before it listened")
		case <-deadline:
			return fmt.Errorf("the function did not listen on %s within a minute", address)
		case <-time.After(20 * time.Millisecond):
		}
	}
}
