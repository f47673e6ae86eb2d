version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errname
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - thelper
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # Imports run one way: cmd, reports, detectors, ingest.
      rules:
        ingest:
          files: ["**/ingest/**", "!$test"]
          deny:
            - { pkg: hushlint/detectors, desc: ingest comes first }
            - { pkg: hushlint/reports, desc: ingest comes first }
        detectors:
          files: ["**/detectors/**", "!$test"]
          deny:
            - { pkg: hushlint/reports, desc: detectors print nothing }
            - { pkg: github.com/bytedance/sonic, desc: detectors know no JSON }
            - { pkg: os$, desc: detectors open no files }
        detectors-json: # baseline reads our own reports, and spend rounds the dollars in them
          files: ["**/detectors/**", "!**/detectors/baseline/**", "!**/detectors/spend/**", "!$test"]
          deny:
            - { pkg: encoding/json, desc: detectors know no JSON }
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofumpt, goimports]
  settings:
    gofumpt:
      module-path: hushlint
    goimports:
      local-prefixes: [hushlint]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
