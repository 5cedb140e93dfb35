package signal

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"syscall"
)

const maxReplyBytes = 4 << 20

// transport sends credentials to one server, uses no proxy, follows no redirect and bounds the reply.
type transport struct{ credentials }

// RoundTrip implements http.RoundTripper.
func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if t.authorization != "" {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", t.authorization)
	}
	direct := &http.Transport{
		DialContext:       (&net.Dialer{Timeout: maxPollTime, Control: refuseLinkLocal}).DialContext,
		TLSClientConfig:   &tls.Config{RootCAs: t.roots, MinVersion: tls.VersionTLS12},
		DisableKeepAlives: true, TLSHandshakeTimeout: maxPollTime, MaxResponseHeaderBytes: 64 << 10,
	}
	response, err := direct.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode/100 == 3 {
		return nil, errors.Join(fmt.Errorf("the server redirects (%d), and healthgate follows no redirect", response.StatusCode), response.Body.Close())
	}
	response.Body = http.MaxBytesReader(nil, response.Body, maxReplyBytes)
	return response, nil
}

// refuseLinkLocal keeps a signal from reading a cloud's metadata service. It sees the address
// after its name is resolved.
func refuseLinkLocal(_, address string, _ syscall.RawConn) error {
	parsed, err := netip.ParseAddrPort(address)
	if err != nil {
		return err
	}
	if ip := parsed.Addr().Unmap(); ip.IsLinkLocalUnicast() || ip.IsLinkLocalMulticast() {
		return errors.New("healthgate dials no link-local address")
	}
	return nil
}
