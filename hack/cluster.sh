#!/usr/bin/env bash
# Runs a command beside a throw-away Kubernetes node whose pods really run.
#
#   hack/cluster.sh [--load IMAGE.tar]... COMMAND [ARG...]
#
# The command gets KUBECONFIG, and kubectl and helm on its PATH. It shares private network, mount
# and PID namespaces with the cluster: neither has a route out, and all of it ends with the command.
#
# Needs Linux, root, micromamba, openssl, and Debian's packages containerd, runc,
# containernetworking-plugins, iproute2 and buildah (or their like).
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
settings=$root/hack/cluster
node_ip=10.200.0.1 # the gateway of cluster/network.conflist
api_ip=10.201.0.1  # the first address of the Service range, and so the Service "kubernetes"
# Unless it is given one, a bridge takes the address of a port, and pods lose it as others come and go.
bridge_mac=02:00:00:00:00:01

fail() { echo "$0: $*" >&2 && exit 1; }

# from_host does what needs the network, and then calls this script again inside the namespaces.
from_host() {
  [ "$(id -u)" = 0 ] || fail "needs root"
  for program in containerd ctr runc ip openssl unshare; do
    command -v "$program" >/dev/null || fail "needs $program"
  done
  local tools state status=0
  tools=$("$root/hack/tools.sh" node helm)
  CGO_ENABLED=0 go build -C "$root" -o dist/image/idle ./hack/idle
  "$root/hack/image.sh" dist/image/idle localhost/idle:dev dist/idle.tar >/dev/null

  state=$(mktemp -d -t healthgate-cluster.XXXXXX)
  PATH=$tools:$PATH KUBECONFIG=$state/kubeconfig KUBECACHEDIR=$state/cache NO_PROXY='*' no_proxy='*' \
    unshare --net --mount --pid --mount-proc --fork --kill-child \
    "$0" --inside "$state" --load "$root/dist/idle.tar" "$@" || status=$?

  # Cgroups outlive the namespaces. Only empty ones can be removed.
  find /sys/fs/cgroup -depth -type d -path '*/k8s.io/*' -delete 2>/dev/null || true
  if [ "$status" = 0 ]; then rm -r "$state"; else echo "The cluster's logs are in $state" >&2; fi
  return "$status"
}

daemon() { "$@" &>"$state/$1.log" </dev/null & }

eventually() {
  local deadline=$((SECONDS + 120))
  until "$@" &>"$state/waiting.log"; do
    ((SECONDS < deadline)) || fail "gave up waiting for $*: $(<"$state/waiting.log")"
    sleep 0.3
  done
}

prepare_mounts() {
  mount --make-rshared /
  mount -t tmpfs none /run
  mount -t tmpfs none /var/lib
  mount -t tmpfs none /var/log
  # Pods' logs are wanted after a failure.
  mkdir "$state/pods" /var/log/pods
  mount --bind "$state/pods" /var/log/pods
  # The kubelet overwrites these settings of the whole machine. Give it copies.
  for setting in /proc/sys/{vm/{overcommit_memory,panic_on_oom},kernel/{panic,panic_on_oops,keys/root_max{keys,bytes}}}; do
    install -D -m 644 "$setting" "/run$setting"
    mount --bind "/run$setting" "$setting"
  done
}

# Without kube-proxy, Services have no addresses. So the API server holds that of its own Service,
# and is told to call webhooks at their endpoints.
prepare_network() {
  ip -batch - <<EOT
link set lo up
address add $api_ip/32 dev lo
link add pods up address $bridge_mac type bridge
address add $node_ip/24 dev pods
EOT
  mkdir /run/cni-config
  cp "$settings/network.conflist" /run/cni-config
  for dir in /usr/lib/cni /usr/libexec/cni /opt/cni/bin; do
    if [ -x "$dir/bridge" ]; then ln -s "$dir" /run/cni-plugins && return; fi
  done
  fail "needs the CNI plugins"
}

start_control_plane() {
  local key=$state/service-accounts.key ca=$state/apiserver.crt token
  openssl ecparam -genkey -name prime256v1 -noout -out "$key"
  token=$(openssl rand -hex 24)
  echo "$token,admin,admin,system:masters" >"$state/users.csv"
  cat >"$KUBECONFIG" <<EOT
apiVersion: v1
kind: Config
current-context: e2e
contexts: [{name: e2e, context: {cluster: e2e, user: admin}}]
clusters: [{name: e2e, cluster: {server: "https://$api_ip", certificate-authority: "$ca"}}]
users: [{name: admin, user: {token: "$token"}}]
EOT
  chmod 600 "$KUBECONFIG"

  daemon etcd --data-dir=/var/lib/etcd
  daemon kube-apiserver --etcd-servers=http://127.0.0.1:2379 --secure-port=443 --cert-dir="$state" \
    --advertise-address=$node_ip --service-cluster-ip-range=$api_ip/24 --enable-aggregator-routing \
    --authorization-mode=RBAC --token-auth-file="$state/users.csv" --kubelet-preferred-address-types=InternalIP \
    --service-account-issuer=https://$api_ip --service-account-signing-key-file="$key" --service-account-key-file="$key"
  eventually kubectl get --raw=/readyz

  local shared=(--kubeconfig="$KUBECONFIG" --secure-port=0 --leader-elect=false)
  daemon kube-scheduler "${shared[@]}"
  daemon kube-controller-manager "${shared[@]}" --use-service-account-credentials --kube-api-qps=200 --kube-api-burst=400 \
    --root-ca-file="$ca" --service-account-private-key-file="$key" --flex-volume-plugin-dir=/var/lib/volume-plugins
}

start_node() {
  daemon containerd --config="$settings/containerd.toml"
  eventually ctr version
  for archive; do ctr --namespace=k8s.io images import "$archive" >/dev/null; done
  # A promotion needs several images that run.
  ctr --namespace=k8s.io images tag localhost/idle:dev localhost/idle:v{1,2} >/dev/null
  daemon kubelet --config="$settings/kubelet.yaml" --kubeconfig="$KUBECONFIG" \
    --hostname-override=e2e --node-ip=$node_ip --volume-plugin-dir=/var/lib/volume-plugins
  eventually kubectl wait node/e2e --for=condition=Ready --timeout=0
  eventually kubectl get serviceaccount/default
}

[ $# -gt 0 ] || fail "usage: [--load IMAGE.tar]... COMMAND [ARG...]"
if [ "$1" != --inside ]; then
  from_host "$@"
  exit
fi

state=$2 archives=()
shift 2
while [ "$1" = --load ]; do archives+=("$2") && shift 2; done
prepare_mounts
prepare_network
start_control_plane
start_node "${archives[@]}"
"$@"
