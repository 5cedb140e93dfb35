// Package harness runs healthgate against a real kube-apiserver and etcd, on loopback and
// without root. It returns errors, so that tests and programs can both use it.
//
//	cluster, err := harness.Start(ctx)
//	defer cluster.Stop()
//	err = cluster.InstallGatewayAPI(ctx)
//	webhook, err := cluster.Install(ctx, harness.Release{Set: []string{"webhook.failurePolicy=Fail"}})
//
//	err = cluster.Apply(ctx, gatewayWithStatus)
//	answer := cluster.Submit(ctx, route, client.DryRunAll)
//	result := cluster.Kubectl(ctx, route, "apply", "-f", "-")
//
// Install applies what Helm renders, builds the webhook, and runs it with the chart's arguments
// as the chart's ServiceAccount. RBAC is on. No controller runs: nothing writes a status, deletes
// a namespace or aggregates a ClusterRole (see [Webhook.AllowReading]).
//
// Programs come from hack/tools.sh, which honours KUBEBUILDER_ASSETS and KUBERNETES_VERSION.
// Under the race detector the webhook is built with it too, and [Cluster.Stop] reports its races.
package harness
