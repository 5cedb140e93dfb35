package main

type outcome string

const (
	silence outcome = "a silent pass"
	warning outcome = "a warning"
	denial  outcome = "a denial"
)

type scene struct {
	narration string
	// status names a file of statuses that controllers write before the command runs.
	status  string
	command string
	want    outcome
}

var story = []scene{
	{
		narration: "The Gateway infra/edge is healthy, so a route to it passes in silence.",
		status:    "healthy-status.yaml",
		command:   "kubectl apply -n staging -f web-route.yaml",
		want:      silence,
	},
	{
		narration: "Its certificate can no longer be issued. The next route draws a warning.",
		status:    "broken-status.yaml",
		command:   "kubectl apply -n staging -f shop-route.yaml",
		want:      warning,
	},
	{
		narration: "The namespace prod is labelled healthgate.dev/enforce=true. There, the route is denied.",
		command:   "kubectl apply -n prod -f shop-route.yaml",
		want:      denial,
	},
	{
		narration: "A Helm release with such a route is held whole. Not even its ConfigMap is written.",
		command:   "helm install blog ./blog -n prod",
		want:      denial,
	},
	{
		narration: "The plugin shows the whole chain.",
		command:   "kubectl healthgate explain -n staging httproute/shop",
		want:      silence,
	},
	{
		narration: "Someone repairs the issuer, and the Gateway recovers. The same route passes.",
		status:    "healthy-status.yaml",
		command:   "kubectl apply -n prod -f shop-route.yaml",
		want:      silence,
	},
	{
		narration: "So does the same release, with nothing to clean up first.",
		command:   "helm install blog ./blog -n prod",
		want:      silence,
	},
	{
		narration: "The CRD of Gadgets now claims a short name that belongs to Widgets. Kubernetes raises no error.",
		command:   `kubectl patch crd gadgets.example.com --type merge -p '{"spec": {"names": {"shortNames": ["wg"]}}}'`,
		want:      silence,
	},
	{
		narration: "But the CRD is Degraded, and a custom resource relies on its CRD.",
		command:   "kubectl apply -n prod -f gadget.yaml",
		want:      denial,
	},
}
