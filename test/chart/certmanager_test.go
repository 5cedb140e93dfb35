package chart

import (
	"slices"
	"testing"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"

	"github.com/healthgate/healthgate/test/harness"
)

func TestCertManagerObjectsFitTogether(t *testing.T) {
	for variant, wantIssuers := range map[string]int{"cert-manager": 2, "cert-manager-issuer": 0} {
		t.Run(variant, func(t *testing.T) {
			objects := render(t, values(variant))
			certificates := all[certmanagerv1.Certificate](t, objects, certmanagerv1.CertificateKind)
			issuers := all[certmanagerv1.Issuer](t, objects, certmanagerv1.IssuerKind)
			serving := certificates[harness.Name]
			if serving == nil || len(issuers) != wantIssuers {
				t.Fatalf("got certificates %v and issuers %v", certificates, issuers)
			}

			configuration := only[admissionv1.ValidatingWebhookConfiguration](t, objects, "ValidatingWebhookConfiguration")
			if got := configuration.Annotations[certmanagerv1.WantInjectAnnotation]; got != serving.Namespace+"/"+serving.Name {
				t.Errorf("the CA is injected from %q", got)
			}
			service := configuration.Webhooks[0].ClientConfig.Service
			if host := service.Name + "." + service.Namespace + ".svc"; !slices.Contains(serving.Spec.DNSNames, host) {
				t.Errorf("the certificate is for %v, not %s", serving.Spec.DNSNames, host)
			}
			args := only[appsv1.Deployment](t, objects, "Deployment").Spec.Template.Spec.Containers[0].Args
			if !slices.Contains(args, "--tls-secret="+serving.Spec.SecretName) {
				t.Errorf("cert-manager writes %s, but the webhook has %v", serving.Spec.SecretName, args)
			}

			if wantIssuers == 0 {
				if ref := serving.Spec.IssuerRef; ref.Name != "corporate" || ref.Kind != certmanagerv1.ClusterIssuerKind {
					t.Errorf("got issuer %+v, want the user's", ref)
				}
				return
			}
			ca, signer := certificates[harness.Name+"-ca"], issuers[serving.Spec.IssuerRef.Name]
			if !ca.Spec.IsCA || signer.Spec.CA.SecretName != ca.Spec.SecretName || issuers[ca.Spec.IssuerRef.Name].Spec.SelfSigned == nil {
				t.Errorf("the chain does not end at a self-signed CA: %+v signs with %+v", signer.Spec, ca.Spec)
			}
		})
	}
}
