package input

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"k8s.io/cli-runtime/pkg/resource"

	"github.com/healthgate/healthgate/pkg/manifest"
)

const stdin = "-"

func isURL(name string) bool {
	return strings.HasPrefix(name, "http://") || strings.HasPrefix(name, "https://")
}

// expand returns the files that an argument of -f stands for: itself, the manifests in a folder, or
// the matches of a pattern.
func expand(name string, recursive bool) (files []*file, err error) {
	if name == stdin || isURL(name) {
		return []*file{{name: name}}, nil
	}
	paths := []string{name}
	if _, err := os.Stat(name); err != nil {
		// A name that is not a valid pattern has no matches.
		paths, _ = filepath.Glob(name)
		if len(paths) == 0 && errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("the path %q does not exist", name)
		} else if len(paths) == 0 {
			return nil, err
		}
	}
	for _, path := range paths {
		if info, _ := os.Stat(path); info == nil || !info.IsDir() {
			files = append(files, &file{name: path, listed: path != name})
			continue
		}
		// With the separator, a link to a folder is followed.
		visitors, walkErr := resource.ExpandPathsToFileVisitors(nil, path+string(os.PathSeparator), recursive, resource.FileExtensions, nil)
		for _, visitor := range visitors {
			files = append(files, &file{name: visitor.(*resource.FileVisitor).Path, listed: true})
		}
		err = errors.Join(err, walkErr)
	}
	return files, err
}

func readText(name string) (string, error) {
	switch {
	case name == stdin:
		return manifest.Text(os.Stdin)
	case isURL(name):
		return download(name)
	}
	content, err := os.Open(name) //nolint:gosec // The user names the file.
	if err != nil {
		return "", err
	}
	defer content.Close()
	return manifest.Text(content)
}

func download(url string) (string, error) {
	request, err := http.NewRequestWithContext(context.Background(), http.MethodGet, url, nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("the server answered %s", response.Status)
	}
	return manifest.Text(response.Body)
}
