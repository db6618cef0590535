version: "2"
run:
  timeout: 20m
linters:
  default: standard
  enable:
  - bodyclose
  - errorlint
  - gochecknoglobals
  - gochecknoinits
  - gosec
  - misspell
  - nilerr
  - nolintlint
  - revive
  - unconvert
  - unparam
  settings:
    gosec:
      excludes:
      - G304 # Users name the files to read.
      - G404 # Backoff jitter and test data need no secure randomness.
  exclusions:
    rules:
    # Tests and packaging run tools and write files by design.
    - path: ^(test|krew)/|_test\.go$
      linters: [gosec]
    # The linker sets it.
    - path: ^cmd/
      text: version is a global variable
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/rbacdoctor/kubectl-rbacdoctor]
