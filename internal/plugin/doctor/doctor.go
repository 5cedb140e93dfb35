// Package doctor examines an installation. A webhook that fails open can be dead unnoticed.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/internal/probe"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/object"
)

// renewalOverdue is the time left on a certificate at which the chart's alert fires too.
const renewalOverdue = 7 * 24 * time.Hour

// Outcome is how a check went.
type Outcome string

// The outcomes. Unknown is for what the user may not look at.
const (
	OK      Outcome = "OK"
	Warning Outcome = "Warning"
	Failed  Outcome = "Failed"
	Unknown Outcome = "Unknown"
)

// Report is the stable form of the examination.
type Report struct {
	Results []Result `json:"results"`
	// ClusterRole would grant the permissions that healthgate lacks.
	ClusterRole *rbacv1.ClusterRole `json:"clusterRole,omitzero"`
}

// Result is one finding of a check.
type Result struct {
	Check   string  `json:"check"`
	Outcome Outcome `json:"outcome"`
	Message string  `json:"message"`
}

func (r *Report) add(check string, outcome Outcome, format string, args ...any) {
	r.Results = append(r.Results, Result{check, outcome, display.Clean(fmt.Sprintf(format, args...))})
}

// Has says whether any check had an outcome.
func (r *Report) Has(outcome Outcome) bool {
	return slices.ContainsFunc(r.Results, func(result Result) bool { return result.Outcome == outcome })
}

// Examine runs every check. The probe is sent in the namespace, and stores nothing.
func Examine(ctx context.Context, v *view.View, config *rest.Config, namespace string) *Report {
	r := &Report{}
	if v.Engine.Kinds.Lookup(v1alpha1.HealthGateKind) == nil {
		r.add("webhook", Failed, "healthgate is not installed: the cluster has no kind %s", v1alpha1.HealthGateKind)
		return r
	}
	// The API server sends the webhook nothing from these two.
	if namespace == metav1.NamespaceSystem || namespace == v.Engine.Installation.Namespace {
		namespace = metav1.NamespaceDefault
	}
	answer, err := probe.Run(ctx, config, namespace)
	r.checkWebhook(answer, err, v.Now)
	isRule := func(obj *object.Object) bool { return obj.GroupKind() == v1alpha1.HealthRuleKind }
	isGate := func(obj *object.Object) bool { return !isRule(obj) }
	gates := slices.DeleteFunc(slices.Clone(v.Configuration), isRule)
	if len(gates) == 0 && v.UnreadGates == nil {
		r.add("gates", Failed, "there is no gate, so nothing is being gated")
	}
	statuses := slices.Concat(r.checkReady("gates", gates, v.UnreadGates), r.checkReady("rules", slices.DeleteFunc(slices.Clone(v.Configuration), isGate), v.UnreadRules))
	if v.Engine.Installation.WarnOnly {
		r.add("gates", Warning, "warnOnly is set, so nothing is denied")
	}
	r.checkPermissions(statuses, cmp.Or(v.UnreadGates, v.UnreadRules) == nil)
	r.checkGitOps(ctx, v)
	return r
}

func (r *Report) checkWebhook(answer probe.Answer, err error, now time.Time) {
	switch {
	case errors.Is(err, probe.ErrNotCalled):
		r.add("webhook", Failed, `%v. Look for "failed calling webhook" in the API server's log`, err)
		return
	case err != nil:
		r.add("webhook", Unknown, "could not send the probe, a dry-run create of a HealthGate: %v", err)
		return
	}
	r.add("webhook", OK, "the API server calls healthgate %s", answer.Version)
	left, outcome := answer.CertificateExpiry.Sub(now), OK
	if left < renewalOverdue {
		outcome = Warning
	}
	r.add("certificate", outcome, "expires in %s, at %s", display.Age(left), answer.CertificateExpiry.UTC().Format(time.RFC3339))
}

// checkReady returns the statuses that are up to date.
func (r *Report) checkReady(check string, objects []*object.Object, unread error) (statuses []v1alpha1.Status) {
	ready := 0
	for _, obj := range objects {
		var document struct {
			Status v1alpha1.Status `json:"status"`
		}
		// The engine has decoded the whole of it.
		_ = obj.Decode(&document)
		condition := meta.FindStatusCondition(document.Status.Conditions, v1alpha1.ConditionReady)
		if condition == nil || document.Status.ObservedGeneration < obj.Generation {
			r.add(check, Failed, "%s is not Ready: the webhook has not taken up its spec", obj.Key)
			continue
		}
		statuses = append(statuses, document.Status)
		if condition.Status == metav1.ConditionTrue {
			ready++
		} else {
			r.add(check, Failed, "%s is not Ready (%s): %s", obj.Key, condition.Reason, condition.Message)
		}
	}
	if unread != nil {
		r.add(check, Unknown, "%v", unread)
	} else if ready > 0 {
		r.add(check, OK, "%d of %d Ready", ready, len(objects))
	}
	return statuses
}
