// Command bench compares this function with function-go-templating and with a function that does nothing,
// and then measures its memory. Run it with make bench.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"time"

	"github.com/alecthomas/kong"
)

type cli struct {
	Speed  speedCommand  `cmd:"" help:"Send one converged request to three servers in turn."`
	Memory memoryCommand `cmd:"" help:"Watch the function's resident memory under many callers."`
	Floor  floorCommand  `cmd:"" hidden:"" help:"Serve one fixed response."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	ctx, cancel := context.WithTimeout(ctx, 30*time.Minute)
	err := kong.Parse(&cli{}, kong.BindTo(ctx, (*context.Context)(nil))).Run()
	cancel()
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}
