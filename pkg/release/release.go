// Package release reads the Secret in which Helm stores a release before it writes anything, and
// describes the pass that an admitted release gets.
package release

import (
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/healthgate/healthgate/pkg/manifest"
	"github.com/healthgate/healthgate/pkg/object"
)

const (
	// maxUnpackedBytes bounds a release with its chart, and maxManifestBytes what is rendered of that.
	maxUnpackedBytes, maxManifestBytes = 16 << 20, 4 << 20
	maxObjects                         = 2000
)

// The errors of Unpack never quote a release, which may hold credentials.
var (
	errCorrupt  = errors.New("its Secret does not hold a release as Helm packs it")
	errManifest = errors.New("its manifests could not be read")
	errTooLarge = fmt.Errorf("it is past the limit of %d MiB unpacked, %d MiB of manifests or %d objects", maxUnpackedBytes>>20, maxManifestBytes>>20, maxObjects)
)

// Release is what Helm is about to apply.
type Release struct {
	Name, Namespace string
	Rollback        bool
	// Objects are in the order of their writes, hooks included. One without a namespace has the release's.
	Objects []*object.Object
}

// IsPending says whether a Secret is that of a release that Helm has yet to apply.
func IsPending(secret *object.Object) bool {
	return secret.Member("type").Str == "helm.sh/release.v1" && strings.HasPrefix(secret.Labels.Get("status"), "pending-")
}

// IsHook says whether Helm creates an object anew for each release.
func IsHook(obj *object.Object) bool { return obj.Annotations.Has("helm.sh/hook") }

type stored struct {
	Name      string `json:"name"`
	Namespace string `json:"namespace"`
	Manifest  string `json:"manifest"`
	Hooks     []struct {
		Manifest string   `json:"manifest"`
		Events   []string `json:"events"`
	} `json:"hooks"`
}

// Unpack reads a pending release.
func Unpack(secret *object.Object) (*Release, error) {
	// Helm encodes the release, and the API encodes the Secret's data again.
	packed := io.Reader(strings.NewReader(secret.Member("data").Get("release").Str))
	unzipped, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, base64.NewDecoder(base64.StdEncoding, packed)))
	if err != nil {
		return nil, errCorrupt
	}
	var content stored
	limited := &io.LimitedReader{R: unzipped, N: maxUnpackedBytes + 1}
	err = json.UnmarshalRead(limited, &content)
	if limited.N == 0 {
		return nil, errTooLarge
	} else if err != nil {
		return nil, errCorrupt
	}
	action := strings.TrimPrefix(secret.Labels.Get("status"), "pending-")
	text := strings.Join(slices.Concat(content.hooks("pre-"+action), []string{content.Manifest}, content.hooks("post-"+action)), "\n---\n")
	if len(text) > maxManifestBytes {
		return nil, errTooLarge
	}
	r := &Release{Name: content.Name, Namespace: cmp.Or(content.Namespace, secret.Namespace), Rollback: action == "rollback"}
	r.Objects, err = manifest.Parse(text)
	if err != nil {
		return nil, errManifest
	} else if len(r.Objects) > maxObjects {
		return nil, errTooLarge
	}
	for _, obj := range r.Objects {
		obj.Namespace = cmp.Or(obj.Namespace, r.Namespace)
	}
	return r, nil
}

func (s stored) hooks(event string) (manifests []string) {
	for _, hook := range s.Hooks {
		if slices.Contains(hook.Events, event) {
			manifests = append(manifests, hook.Manifest)
		}
	}
	return manifests
}
