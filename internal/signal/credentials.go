package signal

import (
	"context"
	"crypto/x509"
	"encoding/base64"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/healthgate/healthgate/api/v1alpha1"
)

// credentials is what a Secret gives. The zero value sends nothing and trusts the system's roots.
type credentials struct {
	authorization string
	roots         *x509.CertPool
	// hidden holds the texts that must not be repeated, should a server echo them.
	hidden []string
}

func readCredentials(ctx context.Context, secrets corev1client.SecretInterface, name string) (credentials, error) {
	if name == "" {
		return credentials{}, nil
	}
	secret, err := secrets.Get(ctx, name, metav1.GetOptions{})
	switch {
	case err != nil:
		return credentials{}, err
	case secret.Labels[v1alpha1.CredentialsLabel] != "true":
		return credentials{}, fmt.Errorf("the Secret %s is not labelled %s=true", name, v1alpha1.CredentialsLabel)
	}
	var c credentials
	token, username, password := strings.TrimSpace(string(secret.Data["token"])), string(secret.Data["username"]), string(secret.Data["password"])
	switch {
	case token != "":
		c.authorization, c.hidden = "Bearer "+token, []string{token}
	case username != "" && password != "":
		encoded := base64.StdEncoding.EncodeToString([]byte(username + ":" + password))
		c.authorization, c.hidden = "Basic "+encoded, []string{encoded, password}
	case username != "" || password != "" || len(secret.Data["ca.crt"]) == 0:
		return credentials{}, fmt.Errorf("the Secret %s needs a token, both a username and a password, or only ca.crt", name)
	}
	if ca := secret.Data["ca.crt"]; len(ca) > 0 {
		c.roots = x509.NewCertPool()
		if !c.roots.AppendCertsFromPEM(ca) {
			return credentials{}, fmt.Errorf("ca.crt of Secret %s holds no PEM certificate", name)
		}
	}
	return c, nil
}

func (c credentials) redact(text string) string {
	for _, secret := range c.hidden {
		text = strings.ReplaceAll(text, secret, "[redacted]")
	}
	return text
}
