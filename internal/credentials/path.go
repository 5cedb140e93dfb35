package credentials

import (
	"crypto/subtle"
	"net/url"
	"regexp"
	"strings"
	"time"

	registrationv1 "k8s.io/api/admissionregistration/v1"
)

// The API server sends no credentials by default, so each webhook's path is a prefix and a token
// that only readers of the configuration know.
const (
	GatesPrefix    = "/gates/"
	ReleasesPrefix = "/releases/"
	DeletesPrefix  = "/deletes/"
	ConfigPrefix   = "/config/"
)

var (
	prefixes = map[string]string{GatesWebhook: GatesPrefix, DeletesWebhook: DeletesPrefix, ReleasesWebhook: ReleasesPrefix, ConfigWebhook: ConfigPrefix}
	// A Service's path must be made of DNS labels.
	wellFormedToken = regexp.MustCompile(`^[a-z0-9]{26,63}$`)
)

type tokens struct {
	current, previous string
	replaced          time.Time
}

// next keeps the current token where the configuration has lost its own: the leader puts it back.
func (t *tokens) next(found string, now time.Time) *tokens {
	if found == "" || found == t.current {
		return t
	}
	return &tokens{found, t.current, now}
}

// Accepts says whether a caller has given the token.
func (m *Manager) Accepts(token string) bool {
	t := m.tokens.Load()
	is := func(known string) bool {
		return known != "" && subtle.ConstantTimeCompare([]byte(token), []byte(known)) == 1
	}
	return is(t.current) || is(t.previous) && time.Since(t.replaced) < overlap
}

// address returns where the API server calls a webhook.
func address(client *registrationv1.WebhookClientConfig) (where url.URL) {
	if service := client.Service; service != nil {
		where.Host = service.Name + "." + service.Namespace + ".svc"
		if service.Path != nil {
			where.Path = *service.Path
		}
	} else if parsed, err := url.Parse(*client.URL); err == nil {
		where = *parsed
	}
	return where
}

func tokenOf(client *registrationv1.WebhookClientConfig) string {
	if token, found := strings.CutPrefix(address(client).Path, GatesPrefix); found && wellFormedToken.MatchString(token) {
		return token
	}
	return ""
}

func setPath(client *registrationv1.WebhookClientConfig, path string) {
	if client.Service != nil {
		client.Service.Path = &path
		return
	}
	where := address(client)
	where.Path = path
	client.URL = new(where.String())
}
