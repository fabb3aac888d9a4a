version: "2"
run:
  tests: true
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    errcheck:
      exclude-functions: # an error of theirs is remembered, and ends the job
        - (*github.com/weftmpi/weft/mpi.Comm).Free
        - github.com/weftmpi/weft/mpi.Free
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      - linters: [errcheck] # exclude-functions cannot name a method of a generic type
        source: defer (w|window)\.Free\(\)
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
