package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"xcluster.dev/function-xcluster/internal/importer"
)

type importCommand struct {
	Files []string `arg:"" name:"file" help:"The existing managed resources: files, folders, or - for standard input."`

	Namespace string   `short:"n" default:"default" help:"The namespace of the manifests, where the resources name none."`
	Region    string   `help:"The region of clusters whose resources name none."`
	Set       []string `sep:"none" placeholder:"RESOURCE:FIELD=VALUE" help:"Supply a value that the files lack. The error for that value gives the exact flag."`
}

func (c *importCommand) Run() error {
	if code := c.run(context.Background(), os.Stdin, os.Stdout, os.Stderr); code != 0 {
		os.Exit(code)
	}
	return nil
}

func (c *importCommand) run(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer) (code int) {
	result, err := importer.Files(ctx, importer.Options{Paths: c.Files, Stdin: stdin, Namespace: c.Namespace, Region: c.Region, Set: c.Set})
	if err == nil {
		_, err = io.WriteString(stdout, result.Manifests)
	}
	if err != nil {
		fmt.Fprintln(stderr, err)
		return exitFailed
	}
	for _, remark := range result.Remarks {
		fmt.Fprintln(stderr, remark)
	}
	return 0
}
