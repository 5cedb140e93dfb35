package plugin

import (
	"testing"
	"time"
)

func TestFreezeHoldsANamespaceUntilItIsLifted(t *testing.T) {
	user, web := tenant(t, "frozen", true), route("web", "internal")
	as(t, user, "", "freeze", "-n", "frozen", "--for=1h", "--reason=first").exits(0)
	as(t, user, "", "freeze", "-n", "frozen", "--for=2h", "--reason=failover").exits(0).prints("HealthGate frozen/kubectl-freeze", "The gate is Ready")
	both(t, user, "frozen", web, "Deny")
	for _, flag := range []string{"--server-dry-run=false", "--server-dry-run"} {
		as(t, user, web, "wait", flag, "-n", "frozen", "-f-", "--timeout=0").exits(1).prints("failover", "until").omits("first")
	}
	as(t, liveCluster(t).Client, web, "check", "-n", "frozen", "-f-", "--at", ago(-3*time.Hour)).exits(0)
	both(t, liveCluster(t).Client, "prod", web, "Allow")

	as(t, user, "", "freeze", "-n", "frozen", "--remove").exits(0).prints("is lifted")
	as(t, user, web, "wait", "--server-dry-run", "-n", "frozen", "-f-", "--interval=100ms", "--timeout=1m").exits(0)
	as(t, user, "", "freeze", "-n", "frozen", "--remove").exits(0).prints("does not exist")
	as(t, user, "", "freeze", "-A", "--for=1h", "--reason=all").exits(2).complains("forbidden")
}

func TestFreezeHoldsAllNamespaces(t *testing.T) {
	admin, web := liveCluster(t).Client, route("web", "internal")
	defer func() {
		as(t, admin, "", "freeze", "-A", "--remove").exits(0)
		both(t, admin, "prod", web, "Allow")
	}()
	as(t, admin, "", "freeze", "-A", "--for=1h", "--reason=incident").exits(0).prints("ClusterHealthGate kubectl-freeze", "The gate is Ready")
	both(t, admin, "prod", web, "Deny")
}

func TestFreezeRefusesBadFlags(t *testing.T) {
	offline(t, "", "freeze", "--for=1h").exits(2).complains("--reason")
	offline(t, "", "freeze", "--reason=x").exits(2).complains("--for")
	offline(t, "", "freeze", "-A", "-n", "prod", "--remove").exits(2).complains("either")
}
