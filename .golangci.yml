version: "2"

run:
  build-tags: [e2e]
  allow-serial-runners: true

linters:
  default: standard
  enable:
  - bodyclose
  - copyloopvar
  - durationcheck
  - errname
  - errorlint
  - gocritic
  - misspell # With no locale, it takes British and American spelling.
  - nilerr
  - noctx
  - nolintlint
  - revive
  - unconvert
  - unparam
  - usestdlibvars
  - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
      - name: blank-imports
      - name: context-as-argument
        arguments: [{allowTypesBefore: "*testing.T,testing.TB"}]
      - name: dot-imports
      - name: early-return
      - name: error-return
      - name: error-strings
      - name: errorf
      - name: indent-error-flow
      - name: package-comments
      - name: range
      - name: receiver-naming
      - name: superfluous-else
      - name: unreachable-code
      - name: var-declaration
  exclusions:
    presets: [std-error-handling]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [xcluster.dev/function-xcluster]
