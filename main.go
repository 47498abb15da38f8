// Command function-xcluster is a Crossplane composition function that runs Kubernetes node pools from Git.
package main

import "github.com/alecthomas/kong"

//go:generate go run ./internal/generate

// version is set from the git tag at build time.
var version = "v0.0.0-dev"

type cli struct {
	Version kong.VersionFlag `help:"Print the version and exit."`

	Serve serveCommand `cmd:"" default:"withargs" help:"Serve the function over gRPC. This is the default."`
}

func main() {
	ctx := kong.Parse(&cli{},
		kong.Name("function-xcluster"),
		kong.Description("A Crossplane composition function that runs Kubernetes node pools from Git."),
		kong.Vars{"version": version})
	ctx.FatalIfErrorf(ctx.Run())
}
