package signal

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
)

// The control function is called alone, so no connection is attempted.
func TestLinkLocalAddressesAreRefused(t *testing.T) {
	for address, refused := range map[string]bool{
		"169.254.0.1:80": true, "[::ffff:169.254.0.1]:80": true, "[fe80::1%eth0]:80": true, "127.0.0.1:9090": false, "10.0.0.1:9090": false,
	} {
		if err := refuseLinkLocal("tcp", address, nil); (err != nil) != refused {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestBadRepliesNameTheCauseAndNoCredential(t *testing.T) {
	login := credentials{authorization: "Bearer s3cret", hidden: []string{"s3cret"}}
	for want, handler := range map[string]http.HandlerFunc{
		"follows no redirect": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/s3cret", http.StatusFound) },
		"larger than 4 MiB":   func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, maxReplyBytes+1)) },
		"not one of":          func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, "<p>s3cret") },
		"in time": func(_ http.ResponseWriter, r *http.Request) {
			_ = r.ParseForm()
			<-r.Context().Done()
		},
		"Bearer [redacted]": func(w http.ResponseWriter, r *http.Request) {
			w.WriteHeader(http.StatusBadRequest)
			_, _ = fmt.Fprintf(w, `{"status": "error", "errorType": "bad_data", "error": %q}`, r.Header.Get("Authorization"))
		},
	} {
		server, patience := httptest.NewServer(handler), time.Minute
		if want == "in time" {
			patience = 100 * time.Millisecond
		}
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		_, err := query(ctx, v1alpha1.PrometheusQuery{URL: server.URL, Query: "up"}, login)
		if text := fmt.Sprint(err); !strings.Contains(text, want) || strings.Contains(text, "s3cret") {
			t.Errorf("got %v, want %q", err, want)
		}
		cancel()
		server.Close()
	}
}
