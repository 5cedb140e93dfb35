package standing

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	reports "github.com/openreports/reports-api/apis/openreports.io/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

const (
	// name is that of each namespace's Report, and of its source.
	name             = "healthgate"
	managedByLabel   = "app.kubernetes.io/managed-by"
	digestAnnotation = v1alpha1.Group + "/digest"
	// maxResults bounds a Report. Its summary counts the rest too.
	maxResults = 200
	// maxWrites bounds the writes that follow one survey.
	maxWrites = 100
	// relistEvery bounds how long a Report that someone has deleted stays away.
	relistEvery = time.Minute
)

var reportKind = schema.GroupKind{Group: reports.GroupName, Kind: "Report"}

// Reports keeps a Report in each namespace in which something is held up.
type Reports struct {
	Client *cluster.Client

	// stored holds the digest of each namespace's Report.
	stored map[string]string
	listed time.Time
}

// Write does nothing where the cluster has no such kind.
func (r *Reports) Write(ctx context.Context, table *kinds.Table, survey *Survey) error {
	if table.Lookup(reportKind) == nil {
		r.listed = time.Time{}
		return nil
	}
	kind := &kinds.Info{GroupKind: reportKind, Version: reports.GroupVersion.Version, Plural: "reports", Namespaced: true}
	if err := r.list(ctx, kind); err != nil {
		return err
	}
	namespaces := maps.Clone(r.stored)
	for namespace := range survey.ByNamespace {
		namespaces[namespace] = r.stored[namespace]
	}
	delete(namespaces, "")
	var failures []error
	for namespace, digest := range namespaces {
		if len(failures) == maxWrites {
			break
		}
		held := survey.ByNamespace[namespace]
		if len(held) == 0 {
			delete(r.stored, namespace)
			failures = append(failures, r.Client.Remove(ctx, kind, namespace, name))
		} else if report := newReport(namespace, held); report.Annotations[digestAnnotation] != digest {
			r.stored[namespace] = report.Annotations[digestAnnotation]
			failures = append(failures, r.Client.Apply(ctx, kind, namespace, name, report))
		}
	}
	err := errors.Join(failures...)
	if err != nil {
		r.listed = time.Time{}
	}
	return err
}

func (r *Reports) list(ctx context.Context, kind *kinds.Info) error {
	if time.Since(r.listed) < relistEvery {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	r.stored = map[string]string{}
	err := r.Client.List(ctx, cluster.Collection{Kind: kind, Metadata: true, Name: name, LabelSelector: managedByLabel + "=" + name}, func(obj *object.Object) {
		r.stored[obj.Namespace] = obj.Annotations.Get(digestAnnotation)
	})
	if err == nil {
		r.listed = time.Now()
	}
	return err
}

func newReport(namespace string, held []Held) *reports.Report {
	report := &reports.Report{
		TypeMeta:   metav1.TypeMeta{APIVersion: reports.GroupVersion.String(), Kind: reportKind.Kind},
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: map[string]string{managedByLabel: name}},
		Source:     name,
	}
	for _, h := range held {
		result := reports.ReportResult{
			Source: name, Policy: h.Gate(), Rule: string(h.Reason), Category: "Prerequisites", Description: h.PublicMessage(), Result: "warn",
			Subjects: []corev1.ObjectReference{{APIVersion: h.Object.APIVersion, Kind: h.Object.Kind, Namespace: namespace, Name: h.Object.Name, UID: types.UID(h.Object.UID)}},
		}
		if h.Action == v1alpha1.Deny {
			result.Result = "fail"
			report.Summary.Fail++
		} else {
			report.Summary.Warn++
		}
		report.Results = append(report.Results, result)
	}
	slices.SortFunc(report.Results, func(a, b reports.ReportResult) int {
		return cmp.Or(cmp.Compare(a.Result, b.Result), cmp.Compare(a.Subjects[0].Kind, b.Subjects[0].Kind),
			cmp.Compare(a.Subjects[0].Name, b.Subjects[0].Name), cmp.Compare(a.Description, b.Description))
	})
	report.Results = report.Results[:min(len(held), maxResults)]
	content, _ := json.Marshal(report) // Nothing in it can fail to marshal.
	report.Annotations = map[string]string{digestAnnotation: object.DigestText(string(content))}
	for i := range report.Results {
		report.Results[i].Timestamp.Seconds = time.Now().Unix()
	}
	return report
}
