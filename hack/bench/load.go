package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sync/errgroup"
)

const connections = 16

// The decisions, as a response shows them.
const allow, warn, deny = "allow", "warn", "deny"

// connection speaks HTTP/1.1 as an API server does, at little cost to the machine.
type connection struct {
	net.Conn
	to       target
	replies  *bufio.Reader
	exchange bytes.Buffer
}

func dial(ctx context.Context, to target) (*connection, error) {
	// Every target is a child process on loopback.
	conn, err := (&tls.Dialer{Config: &tls.Config{InsecureSkipVerify: true}}).DialContext(ctx, "tcp", to.url.Host)
	if err != nil {
		return nil, err
	}
	return &connection{Conn: conn, to: to, replies: bufio.NewReader(conn)}, nil
}

func (c *connection) decide(review []byte) (decision string, err error) {
	c.exchange.Reset()
	fmt.Fprintf(&c.exchange, "POST %s?timeout=3s HTTP/1.1\r\nHost: %s\r\nUser-Agent: kube-apiserver-admission\r\nContent-Length: %d\r\n"+
		"Accept: application/json, */*\r\nContent-Type: application/json\r\nAccept-Encoding: gzip\r\n\r\n%s", c.to.url.Path, c.to.url.Host, len(review), review)
	if _, err := c.exchange.WriteTo(c.Conn); err != nil {
		return "", err
	}
	response, err := http.ReadResponse(c.replies, nil)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	_, err = io.Copy(&c.exchange, response.Body)
	switch body := c.exchange.Bytes(); {
	case err != nil:
		return "", err
	case response.StatusCode != http.StatusOK:
		return "", fmt.Errorf("%s: %s", response.Status, body)
	case !bytes.Contains(body, []byte(`"allowed":true`)):
		return deny, nil
	case bytes.Contains(body, []byte(`"warnings":[`)):
		return warn, nil
	}
	return allow, nil
}

// cost is what one round measured.
type cost struct{ cpu, p99 time.Duration }

func cpuTime(pid int) time.Duration {
	process, _ := procfs.NewProc(pid) // One that has ended fails the calls too.
	stat, _ := process.Stat()
	return time.Duration(stat.CPUTime() * float64(time.Second))
}

// load sends reviews for one round, and fails on any answer but the wanted one.
func load(ctx context.Context, to target, reviews [][]byte, want string) (cost, error) {
	var conns []*connection
	for range connections {
		conn, err := dial(ctx, to)
		if err != nil {
			return cost{}, err
		}
		defer conn.Close()
		conns = append(conns, conn)
	}
	var senders errgroup.Group
	latencies := make([][]time.Duration, connections)
	before, end := cpuTime(to.pid), time.Now().Add(*length)
	for sender, conn := range conns {
		senders.Go(func() error {
			for i, sent := sender, time.Now(); sent.Before(end); i, sent = i+connections, time.Now() {
				if got, err := conn.decide(reviews[i%len(reviews)]); err != nil {
					return fmt.Errorf("%s: %w", to.name, err)
				} else if got != want {
					return fmt.Errorf("%s: got %s, want %s: %s", to.name, got, want, &conn.exchange)
				}
				latencies[sender] = append(latencies[sender], time.Since(sent))
			}
			return nil
		})
	}
	if err := senders.Wait(); err != nil {
		return cost{}, err
	}
	all := slices.Concat(latencies...)
	return cost{(cpuTime(to.pid) - before) / time.Duration(len(all)), quantile(all, 0.99)}, ctx.Err()
}

func quantile[T cmp.Ordered](samples []T, q float64) T {
	return slices.Sorted(slices.Values(samples))[int(q*float64(len(samples)))]
}

// compare prints one row. The targets take turns, so that drift in the machine hits them alike.
func (b *bench) compare(ctx context.Context, name string, reviews [][]byte, want string, others ...target) error {
	targets := append([]target{b.empty, b.ours}, others...)
	cpu, p99, ratio := map[string][]time.Duration{}, map[string][]time.Duration{}, map[string][]float64{}
	for round := range *rounds {
		for _, to := range targets {
			wanted := want
			if to.pid == b.empty.pid {
				wanted = allow
			}
			measured, err := load(ctx, to, reviews, wanted)
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			cpu[to.name], p99[to.name] = append(cpu[to.name], measured.cpu), append(p99[to.name], measured.p99)
			ratio[to.name] = append(ratio[to.name], float64(measured.cpu)/float64(cpu[b.empty.name][round]))
		}
	}
	fmt.Printf("%-36s %6.1f KB", name, float64(len(reviews[0]))/1000)
	for _, to := range targets {
		fmt.Printf(" | %s %4d µs = %.2f, p99 %4.1f ms", to.name, quantile(cpu[to.name], 0.5).Microseconds(), quantile(ratio[to.name], 0.5),
			quantile(p99[to.name], 0.5).Seconds()*1000)
	}
	fmt.Println()
	return nil
}
