#!/usr/bin/env bash
# Wraps a static Linux program below dist/image in the Dockerfile, and saves the image as an archive.
#
#   hack/image.sh PROGRAM TAG ARCHIVE
set -euo pipefail
cd "$(dirname "$0")/.."
program=$1 tag=$2 archive=$3

chmod 755 "$program" # whatever the umask, the image's user must be able to run it
rm -f "$archive"
if docker info >/dev/null 2>&1; then
  docker build --quiet --build-arg "PROGRAM=$program" --tag "$tag" .
  docker save --output "$archive" "$tag"
elif command -v buildah >/dev/null; then
  # A store of its own needs no overlay file system, and leaves nothing behind.
  store=$(mktemp -d)
  trap 'rm -rf "$store"' EXIT
  buildah --storage-driver vfs --root "$store/root" --runroot "$store/run" \
    build --quiet --build-arg "PROGRAM=$program" --tag "docker-archive:$archive:$tag" .
else
  echo "building an image needs a running Docker engine, or buildah" >&2
  exit 1
fi
