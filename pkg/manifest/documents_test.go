package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/pkg/manifest"
)

func TestEveryDocumentIsRead(t *testing.T) {
	for _, stream := range []string{
		"a: 1\n---\nb: 2",
		"a: 1\n...\nb: 2\n...",
		"a: 1\n... # the end\n...\n---\nb: 2\n",
		"a: 1\n...\n%YAML 1.1\n---\nb: 2\n",
		"--- {a: 1}\n--- {b: 2}",
		"{\"a\":1}\n---\n{\"b\":2}",
		"{\"a\":1}\n...\nb: 2",
		"{\"a\":1}\nnull\n{\"b\":2}",
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			text := strings.ReplaceAll(stream, "\n", lineEnd)
			if got, err := manifest.Documents(text); err != nil || fmt.Sprintf("%s", got) != `[{"a":1} {"b":2}]` {
				t.Errorf("%q: got %s, %v", text, got, err)
			}
		}
	}
}

func TestValuesAreReadAsKubectlReadsThem(t *testing.T) {
	got, err := manifest.Documents("80: yes\nday: 2026-01-02\nmode: 0644\ntext: |\n  ...\n  ---\n")
	if want := `[{"80":true,"day":"2026-01-02","mode":420,"text":"...\n---\n"}]`; err != nil || fmt.Sprintf("%s", got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestWhatFollowsADocumentIsNeverDropped(t *testing.T) {
	for _, text := range []string{"{a: 1}\n{b: 2}", "{\"a\":1}\n{\"b\":", "{\"a\":1}\nb: 2", "  a: 1\nb: 2", "{} {} oops"} {
		if got, err := manifest.Documents(text); err == nil {
			t.Errorf("%q: got %s and no error", text, got)
		}
	}
}

func TestAliasesMayNotMultiplyAStream(t *testing.T) {
	aliases := func(size, count int) string {
		return "a: &a " + strings.Repeat("x", size) + "\nb: [" + strings.Repeat("*a,", count) + "]\n"
	}
	for _, text := range []string{aliases(50_000, 17_000), strings.Repeat(aliases(1000, 100)+"---\n", 100)} {
		if _, err := manifest.Documents(text); err == nil || !strings.Contains(err.Error(), "aliases") {
			t.Errorf("%d bytes: got %v", len(text), err)
		}
	}
	if got, err := manifest.Documents(aliases(1, 2)); err != nil || fmt.Sprintf("%s", got) != `[{"a":"x","b":["x","x"]}]` {
		t.Errorf("got %s, %v", got, err)
	}
}
