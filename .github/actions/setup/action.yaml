name: Set up
description: Go, micromamba and the cache of built tools.
runs:
  using: composite
  steps:
  - uses: actions/setup-go@v6
    with:
      go-version-file: go.mod
  - uses: mamba-org/setup-micromamba@v2
    with:
      init-shell: none
  - uses: actions/cache@v4
    with:
      path: ~/.cache/function-xcluster
      key: tools-${{ runner.os }}-${{ runner.arch }}-${{ hashFiles('tools/*/go.mod', 'tools/*/go.sum', 'tools/tools.mk') }}
