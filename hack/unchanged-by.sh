#!/usr/bin/env bash
# Runs a command and fails if it changes a file that Git does not ignore.
# Uncommitted work is fine: the comparison is with the files as they were.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
snapshot() { GIT_INDEX_FILE=$scratch/index git add --all && GIT_INDEX_FILE=$scratch/index git write-tree; }

before=$(snapshot)
"$@"
after=$(snapshot)
if [[ $before != "$after" ]]; then
  git --no-pager diff --stat "$before" "$after" >&2
  echo "These files were out of date. Commit the result of: $*" >&2
  exit 1
fi
