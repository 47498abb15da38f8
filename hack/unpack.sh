#!/usr/bin/env bash
# unpack.sh PACKAGE FOLDER writes the files of a package's image into FOLDER.
set -euo pipefail

layers=$(mktemp -d)
trap 'rm -rf "$layers"' EXIT
tar -xf "$1" -C "$layers"
mkdir -p "$2"
for layer in "$layers"/*.tar.gz; do
  tar -xzmf "$layer" -C "$2"
done
chmod -R u+w "$2"
