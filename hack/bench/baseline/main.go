// Command baseline serves the two webhooks that healthgate is measured against. Both allow everything.
package main

import (
	"context"
	"flag"
	"io"
	"log"
	"net/http"

	"github.com/go-logr/logr"
	runtimelog "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

func main() {
	port := flag.Int("port", 0, "loopback port")
	certificates := flag.String("certificates", "", "folder of tls.crt and tls.key")
	flag.Parse()
	runtimelog.SetLogger(logr.Discard())

	server := webhook.NewServer(webhook.Options{Host: "127.0.0.1", Port: *port, CertDir: *certificates})
	server.Register("/empty", &admission.Webhook{Handler: admission.HandlerFunc(func(context.Context, admission.Request) admission.Response {
		return admission.Allowed("")
	})})
	server.WebhookMux().HandleFunc("/bare", func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		_, _ = io.WriteString(w, `{"response":{"allowed":true}}`)
	})
	log.Fatal(server.Start(context.Background()))
}
