package manifest

import (
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Name is how messages name a path.
func Name(path string) string {
	if path == Stdin {
		return "<stdin>"
	}
	return path
}

// Files reads a file, standard input, or the YAML and JSON files below a folder in the order of their names.
// It skips what is hidden, follows links, and reads nothing twice.
func Files(path string, stdin io.Reader) iter.Seq[*File] {
	return func(yield func(*File) bool) {
		if path == Stdin {
			yield(readFrom(Name(path), stdin))
			return
		}
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			yield(readFile(path))
			return
		}
		w := walker{seen: map[string]bool{}, yield: yield}
		w.visit(path)
	}
}

type walker struct {
	seen  map[string]bool
	yield func(*File) bool
}

// visit reports whether to go on.
func (w *walker) visit(path string) bool {
	info, err := os.Stat(path)
	isManifest := slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path)))
	switch {
	case err != nil && (isManifest || !errors.Is(err, fs.ErrNotExist)):
		return w.yield(unreadable(path, err))
	case err != nil:
		return true
	case info.IsDir():
		return !w.first(path) || w.folder(path)
	case !isManifest || !info.Mode().IsRegular() || !w.first(path):
		return true
	}
	file := readFile(path)
	file.InFolder = true
	return w.yield(file)
}

func (w *walker) folder(path string) bool {
	children, err := os.ReadDir(path)
	if err != nil {
		return w.yield(unreadable(path, err))
	}
	for _, child := range children {
		if !strings.HasPrefix(child.Name(), ".") && !w.visit(filepath.Join(path, child.Name())) {
			return false
		}
	}
	return true
}

// first reports whether no other link has led here yet.
func (w *walker) first(path string) bool {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	seen := w.seen[path]
	w.seen[path] = true
	return !seen
}

func readFile(path string) *File {
	f, err := os.Open(path)
	if err != nil {
		return unreadable(path, err)
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.Size() > MaxFileBytes {
		return (&File{Name: path}).refuse(tooLarge())
	}
	return readFrom(path, f)
}

func readFrom(name string, r io.Reader) *File {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileBytes+1))
	if err != nil {
		return unreadable(name, err)
	}
	return Parse(name, data)
}

func unreadable(name string, err error) *File {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return (&File{Name: name}).refuse(&Problem{Message: "cannot read it: " + err.Error()})
}
