// Command crds downloads the providers' CRDs from the commits in sources.txt.
// `make crds` calls it.
package main

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

//go:embed sources.txt
var sources string

func main() {
	if err := download(context.Background(), "https://raw.githubusercontent.com", sources, ".crds"); err != nil {
		fmt.Fprintln(os.Stderr, "crds:", err)
		os.Exit(1)
	}
}

// download replaces dir only once every file has arrived, so that tests never
// see half a set.
func download(ctx context.Context, server, list, dir string) error {
	staging, err := os.MkdirTemp(filepath.Dir(dir), filepath.Base(dir)+"-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)

	for line := range strings.Lines(list) {
		fields := strings.Fields(line)
		if len(fields) == 0 || strings.HasPrefix(line, "#") {
			continue
		}
		if len(fields) != 4 {
			return fmt.Errorf("want a folder, a repository, a commit and a path, got %q", line)
		}
		url := server + "/" + path.Join(fields[1:]...)
		if err := fetch(ctx, url, filepath.Join(staging, fields[0], path.Base(url))); err != nil {
			return fmt.Errorf("cannot get %s: %w", url, err)
		}
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.Rename(staging, dir)
}

func fetch(ctx context.Context, url, file string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	rsp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	defer rsp.Body.Close()
	if rsp.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", rsp.Status)
	}
	data, err := io.ReadAll(rsp.Body)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o644)
}
