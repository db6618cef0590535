version: "2"
run:
  timeout: 20m
  build-tags: [truth]
linters:
  default: standard
  enable:
  - bodyclose
  - depguard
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
    # Data moves one way: a stage may import only those before it.
    depguard:
      rules:
        subject:
          files: ["**/internal/diagnose/subject/*.go"]
          deny:
          - {pkg: github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need, desc: it is a later stage}
          - {pkg: github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict, desc: it is a later stage}
          - {pkg: github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/cause, desc: it is a later stage}
          - {pkg: github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy, desc: it is a later stage}
          - {pkg: github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/finding, desc: it is a later stage}
        need:
          files: ["**/internal/diagnose/need/*.go"]
          deny:
          - {pkg: github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict, desc: it is a later stage}
          - {pkg: github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/cause, desc: it is a later stage}
          - {pkg: github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy, desc: it is a later stage}
          - {pkg: github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/finding, desc: it is a later stage}
        verdict:
          files: ["**/internal/diagnose/verdict/*.go"]
          deny:
          - {pkg: github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/cause, desc: it is a later stage}
          - {pkg: github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy, desc: it is a later stage}
          - {pkg: github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/finding, desc: it is a later stage}
        cause:
          files: ["**/internal/diagnose/cause/*.go"]
          deny:
          - {pkg: github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy, desc: it is a later stage}
          - {pkg: github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/finding, desc: it is a later stage}
        remedy:
          files: ["**/internal/diagnose/remedy/*.go"]
          deny:
          - {pkg: github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/finding, desc: it is a later stage}
        below-the-pipeline:
          files: ["**/internal/**", "**/pkg/**", "!**/internal/diagnose/**", "!**/internal/cli/**"]
          deny:
          - {pkg: github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose, desc: only the commands use the pipeline}
    gosec:
      excludes:
      - G304 # Users name the files to read.
      - G703 # Likewise.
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
