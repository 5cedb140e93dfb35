package signal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/prometheus/client_golang/api"
	prometheus "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"

	"github.com/healthgate/healthgate/api/v1alpha1"
)

// series is one that a query gave.
type series struct{ name, part string }

// query returns nothing that holds a credential, in the series or in the error.
func query(ctx context.Context, spec v1alpha1.PrometheusQuery, login credentials) ([]series, error) {
	// The CRD refuses such an address too. Errors repeat the address, so it must hold no secret.
	if strings.ContainsAny(spec.URL, "@?#") {
		return nil, errors.New("url must have no user, password or query")
	}
	client, err := api.NewClient(api.Config{Address: spec.URL, RoundTripper: transport{login}})
	if err != nil {
		return nil, err
	}
	value, _, err := prometheus.NewAPI(client).Query(ctx, spec.Query, time.Time{})
	if err != nil {
		return nil, errors.New(login.redact(describe(err)))
	}
	vector, ok := value.(model.Vector)
	if !ok {
		return nil, errors.New("the query must give an instant vector")
	}
	var found []series
	for _, sample := range vector {
		if sample == nil {
			continue
		}
		name := cmp.Or(string(sample.Metric[model.AlertNameLabel]), sample.Metric.String())
		part := string(sample.Metric[model.LabelName(spec.PartLabel)])
		found = append(found, series{name: fmt.Sprintf("%.128s", login.redact(name)), part: fmt.Sprintf("%.253s", login.redact(part))})
	}
	return found, nil
}

// describe keeps Prometheus's words, but not a decoder's, which quote pieces of whatever was sent.
func describe(err error) string {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return fmt.Sprintf("the reply is larger than %d MiB", maxReplyBytes>>20)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return "the server did not answer in time"
	}
	if refusal, ok := errors.AsType[*prometheus.Error](err); ok && refusal.Type != prometheus.ErrBadResponse {
		return refusal.Error()
	}
	if _, network := errors.AsType[*url.Error](err); network {
		return err.Error()
	}
	return "the reply is not one of Prometheus's"
}
