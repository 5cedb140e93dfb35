package serving

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"github.com/healthgate/healthgate/internal/credentials"
	"github.com/healthgate/healthgate/pkg/admission"
)

// ioTimeout bounds reading a request and writing its answer. No API server waits longer.
const ioTimeout = 35 * time.Second

func (r *replica) serveWebhooks(ctx context.Context) error {
	// A mux of our own, since Register would put the secret path into logs and metrics.
	mux := http.NewServeMux()
	mux.Handle(credentials.GatesPrefix+"{token}", r.guard(r.answer))
	mux.Handle(credentials.ConfigPrefix+"{token}", r.guard(func(_ context.Context, review *admission.Review) admission.Response {
		return admission.Validate(r.loader.Engine(), review)
	}))
	mux.Handle(credentials.ReleasesPrefix+"{token}", r.guard(r.answerRelease))
	mux.Handle(credentials.DeletesPrefix+"{token}", r.guard(nil))
	mux.Handle("/", r.guard(nil))
	options := webhook.Options{Host: r.Host, Port: r.Port, WebhookMux: mux, TLSOpts: []func(*tls.Config){func(config *tls.Config) {
		// The API server calls a Service over HTTP/1.1, so HTTP/2 would serve only attackers.
		config.GetCertificate, config.NextProtos, config.MinVersion = r.credentials.Certificate, []string{"http/1.1"}, tls.VersionTLS12
	}}}
	if r.ClientCAFile != "" {
		options.CertDir, options.ClientCAName = filepath.Dir(r.ClientCAFile), filepath.Base(r.ClientCAFile)
	}
	return webhook.NewServer(options).Start(ctx)
}

// guard reads no body from a caller who lacks the token.
func (r *replica) guard(answer func(context.Context, *admission.Review) admission.Response) http.HandlerFunc {
	handler := admission.Handler{Answer: answer, AnswerDelete: r.answerDelete, Observer: r.metrics}
	return func(w http.ResponseWriter, request *http.Request) {
		connection, deadline := http.NewResponseController(w), time.Now().Add(ioTimeout)
		_, _ = connection.SetReadDeadline(deadline), connection.SetWriteDeadline(deadline) // Only a closed connection refuses.
		accepted := r.credentials.Accepts(request.PathValue("token"))
		if !accepted || r.stopping.Load() {
			// The API server then moves to another replica before this one closes a connection under it.
			w.Header().Set("Connection", "close")
		}
		if !accepted {
			r.metrics.Refused("unauthenticated")
			http.NotFound(w, request)
			return
		}
		handler.ServeHTTP(w, request)
	}
}

func (r *replica) metricsHandler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(r.metrics.Registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	return mux
}

func (r *replica) probeHandler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if err := r.ready(); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	return mux
}

func servePlain(ctx context.Context, address string, handler http.Handler) error {
	server := &http.Server{Addr: address, Handler: handler, ReadTimeout: ioTimeout, WriteTimeout: ioTimeout, IdleTimeout: 2 * time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.ListenAndServe(); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
