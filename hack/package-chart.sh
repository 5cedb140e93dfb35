#!/usr/bin/env bash
# Packages the chart of a release, with that release's image as its default.
#
#   hack/package-chart.sh VERSION IMAGE_REPOSITORY DIRECTORY
set -euo pipefail
cd "$(dirname "$0")/.."
version=$1 repository=$2 destination=$3

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R charts/healthgate "$scratch"
for file in values.yaml README.md; do
  sed "s|localhost/healthgate|$repository|" "charts/healthgate/$file" >"$scratch/healthgate/$file"
done
rm -f "$destination"/healthgate-*.tgz
"$(hack/tools.sh helm)/helm" package "$scratch/healthgate" --version "$version" --app-version "v$version" --destination "$destination"
