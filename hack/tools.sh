#!/usr/bin/env bash
# Installs the named tools under .cache/, once, and prints their directories joined as in PATH.
#
#   hack/tools.sh kubernetes helm
#
# Programs come from conda-forge where micromamba is present, and else through Go. Nothing needs root.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
cache=$root/.cache/tools
kubernetes_version=${KUBERNETES_VERSION:-1.34}

# Each install_* function fills "$prefix/bin".

from_conda() {
  command -v micromamba >/dev/null &&
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
}

from_go() {
  CGO_ENABLED=0 GOBIN=$prefix/bin go install "$@"
}

install_cluster() {
  from_conda etcd "kubernetes-server=$kubernetes_version" "kubernetes-client=$kubernetes_version"
}

install_envtest() {
  from_go sigs.k8s.io/controller-runtime/tools/setup-envtest@v0.25.3
  local assets
  assets=$("$prefix/bin/setup-envtest" use "$kubernetes_version.x" --print path)
  cp "$assets"/* "$prefix/bin"
}

# conda-forge's Prometheus lacks promtool. Unpacking Debian's, unlike installing it, starts no server.
install_promtool() {
  (cd "$stage" && apt-get download -qq prometheus && dpkg-deb --extract prometheus_*.deb .)
  install -D "$stage/usr/bin/promtool" "$prefix/bin/promtool"
}

install_tool() {
  case $1 in
    kubernetes-*) install_cluster || install_envtest ;;
    helm-3.*) from_conda "kubernetes-helm=${1#helm-}" || from_go "helm.sh/helm/v3/cmd/helm@v${1#helm-}" ;;
    helm-4.*) from_conda "kubernetes-helm=${1#helm-}" || from_go helm.sh/helm/v4/cmd/helm@v4.2.4 ;;
    golangci-lint-*) from_conda "golangci-lint=${1##*-}" || from_go "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v${1##*-}" ;;
    goreleaser-*) from_conda "goreleaser=${1##*-}" || from_go "github.com/goreleaser/goreleaser/v2@v${1##*-}" ;;
    traefik-*) from_conda "traefik=${1##*-}" ;;
    prometheus-*) from_conda "prometheus=${1##*-}" ;;
    promtool) install_promtool ;;
  esac
}

# directory prints where a tool of the given name and version is, after installing it if need be.
directory() {
  if [ ! -d "$cache/$1" ]; then
    echo "installing $1 in $cache" >&2
    mkdir -p "$cache"
    # Staging keeps an interrupted or concurrent install from leaving half a tool behind.
    stage=$(mktemp -d "$cache/.stage.XXXXXX")
    trap 'rm -rf "$stage"' EXIT
    prefix=$stage/$1
    install_tool "$1" >&2
    mv "$prefix" "$cache" 2>/dev/null || [ -d "$cache/$1" ]
  fi
  echo "$cache/$1/bin"
}

locate() {
  case $1 in
    kubernetes) if [ -n "${KUBEBUILDER_ASSETS:-}" ]; then echo "$KUBEBUILDER_ASSETS"; else directory "kubernetes-$kubernetes_version"; fi ;;
    node) directory "kubernetes-$kubernetes_version" ;; # the kubelet and the controllers, which only conda-forge has
    helm) directory helm-4.2.0 ;;
    helm3) directory helm-3.19.0 ;;
    golangci-lint) directory golangci-lint-2.12.2 ;;
    goreleaser) directory goreleaser-2.11.2 ;;
    traefik) directory traefik-3.7.1 ;;
    prometheus) if command -v prometheus >/dev/null; then dirname "$(command -v prometheus)"; else directory prometheus-2.34.0; fi ;;
    promtool) if command -v promtool >/dev/null; then dirname "$(command -v promtool)"; else directory promtool; fi ;;
    *) echo "unknown tool: $1" >&2 && exit 2 ;;
  esac
}

for tool; do (locate "$tool"); done | paste -s -d : -
