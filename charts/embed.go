// Package charts gives the webhook the CRDs of its chart, which Helm never upgrades.
package charts

import "embed"

// CRDs holds one manifest per file, under healthgate/crds.
//
//go:embed healthgate/crds/*.yaml
var CRDs embed.FS
