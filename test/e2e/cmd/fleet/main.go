// Command fleet times a fleet of claims on a real control plane, and checks that they then cause no writes.
// Run it with make fleet.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"xcluster.dev/function-xcluster/test/e2e/platform"
)

func main() {
	claims := flag.Int("claims", 200, "how many claims to create")
	interval := flag.Duration("interval", 10*time.Second, "time between two passes of a simulated provider")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *claims, *interval)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "fleet:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, claims int, interval time.Duration) error {
	if claims < 1 {
		return errors.New("-claims must be at least 1")
	}
	dir, err := os.MkdirTemp("", "xcluster-fleet-")
	if err != nil {
		return err
	}
	// Crossplane keeps its default circuit breaker here.
	p, err := platform.Start(ctx, dir, platform.Options{Interval: interval})
	if err == nil {
		err = (&fleet{Platform: p, size: claims}).measure(ctx)
		p.Stop()
	}
	if err != nil {
		return fmt.Errorf("%w\nThe logs are in %s", err, dir)
	}
	return os.RemoveAll(dir)
}

func (f *fleet) measure(ctx context.Context) error {
	start := time.Now()
	if err := f.create(ctx); err != nil {
		return err
	}
	if err := f.awaitConverged(ctx); err != nil {
		return err
	}
	took := time.Since(start)
	calls, seconds, err := f.functionWork(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("%d claims of 3 pools, on civo and aks in turn, converged in %s.\n", f.size, took.Round(time.Second))
	fmt.Printf("The function took %.2f s over %d calls: %.2f ms a call, and %.2f%% of that time.\n",
		seconds, calls, 1000*seconds/float64(calls), 100*seconds/took.Seconds())

	if err := f.checkRest(ctx); err != nil {
		return err
	}
	opens, events, err := f.Breaker(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("The circuit breaker judged %d events, and opened %d times.\n", events, opens)
	if opens > 0 || events == 0 {
		return errors.New("the circuit breaker must see events and stay closed")
	}
	return nil
}
