package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/resource"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/plugin/input"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/internal/version"
	"github.com/healthgate/healthgate/pkg/object"
)

var errNoCluster = errors.New("no cluster is configured: set KUBECONFIG, or pass --kubeconfig")

// restConfig refuses to guess at localhost, as client-go would.
func (p *program) restConfig() (*rest.Config, error) {
	config, err := p.connection.ToRESTConfig()
	if err != nil {
		return nil, err
	}
	if config.Host == clientcmd.ClusterDefaults.Server && *p.connection.APIServer == "" {
		if raw, _ := p.connection.ToRawKubeConfigLoader().RawConfig(); cmp.Or(*p.connection.Context, raw.CurrentContext) == "" {
			return nil, errNoCluster
		}
	}
	config.QPS, config.UserAgent = -1, "kubectl-healthgate/"+version.String()
	config.WarningHandler = rest.NewWarningWriter(os.Stderr, rest.WarningWriterOptions{Deduplicate: true})
	return config, nil
}

// client returns a client of the cluster, for the commands that write.
func (p *program) client() (*cluster.Client, error) {
	config, err := p.restConfig()
	if err != nil {
		return nil, err
	}
	return cluster.NewClient(config)
}

// namespace is that of the flag, else the context's. Files have no context.
func (p *program) namespace() string {
	namespace := *p.connection.Namespace
	if namespace == "" && len(p.state) == 0 {
		// A kubeconfig that does not load is reported on connecting.
		namespace, _, _ = p.connection.ToRawKubeConfigLoader().Namespace()
	}
	return cmp.Or(namespace, metav1.NamespaceDefault)
}

// open returns the cluster as it is now, and sets the namespace in the keys of the manifests.
func (p *program) open(ctx context.Context, manifests []*object.Object) (*view.View, error) {
	if len(p.state) > 0 {
		read := p.earlyState
		p.earlyState = nil
		if read == nil {
			read = p.readState
		}
		live, err := read()
		if err != nil {
			return nil, err
		}
		return p.openFiles(live, manifests)
	}
	config, err := p.restConfig()
	if err != nil {
		return nil, err
	}
	return view.Live(ctx, config, manifests, p.namespace())
}

func (p *program) readState() ([]*object.Object, error) {
	read := input.Read(resource.FilenameOptions{Filenames: p.state, Recursive: true})
	return read.Objects, errors.Join(read.Problems...)
}

func (p *program) openFiles(live, manifests []*object.Object) (*view.View, error) {
	return view.Files(live, manifests, p.namespace(), authenticationv1.UserInfo{Username: *p.connection.Impersonate, Groups: *p.connection.ImpersonateGroup})
}

// readManifests reports each bad file and returns the rest. It fails only if nothing was found.
func (p *program) readManifests(s *subjects) ([]*object.Object, error) {
	if !s.hasFiles() {
		return nil, nil
	}
	if inputs := slices.Concat(s.files.Filenames, p.state); slices.Contains(inputs[slices.Index(inputs, "-")+1:], "-") {
		return nil, errors.New("the standard input can be read only once")
	}
	// Parsing YAML takes most of a run on files, so the state is read meanwhile.
	state := sync.OnceValues(p.readState)
	p.earlyState = state
	go func() { _, _ = state() }()
	read := input.Read(s.files)
	p.warn(read.Hint())
	manifests, problems := read.Objects, read.Problems
	manifests = slices.DeleteFunc(manifests, func(obj *object.Object) bool {
		selected := s.selector.Matches(obj.Labels)
		if flag := *p.connection.Namespace; selected && flag != "" && cmp.Or(obj.Namespace, flag) != flag {
			problems = append(problems, fmt.Errorf("%s is not in the namespace %q that --namespace names", obj.Key, flag))
			return true
		}
		return !selected
	})
	if len(manifests) == 0 {
		return nil, cmp.Or(errors.Join(problems...), errors.New("found no manifests"))
	}
	p.report(problems...)
	return manifests, nil
}

func (p *program) query(s *subjects, args []string) view.Query {
	return view.Query{Args: args, Namespace: p.namespace(), AllNamespaces: s.allNamespaces, Selector: s.selector.Selector}
}

// objects returns the manifests, or else the live objects that the arguments name.
func (p *program) objects(ctx context.Context, s *subjects, args []string) (*view.View, []*object.Object, error) {
	objects, err := p.readManifests(s)
	if err != nil {
		return nil, nil, err
	}
	v, err := p.open(ctx, objects)
	if err != nil {
		return nil, objects, err
	}
	if s.hasFiles() {
		return v, objects, nil
	}
	found, err := v.Find(ctx, p.query(s, args))
	if err == nil && len(found) == 0 {
		p.warn(errors.New("found no objects"))
	}
	for _, f := range found {
		if f.Object == nil {
			p.report(fmt.Errorf("%s does not exist", f.Key))
		} else {
			objects = append(objects, f.Object)
		}
	}
	return v, objects, err
}
