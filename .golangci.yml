version: "2"
run:
  build-tags: [migrated_fynedo, no_emoji]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, gocyclo, intrange, misspell, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    gocyclo:
      min-complexity: 20
    misspell:
      locale: ""
    # Facts flow one way: see docs/architecture.md.
    depguard:
      rules:
        only-the-window-has-fyne:
          files: ["!${base-path}/app/**", "!${base-path}/cmd/tokcast/**", "!${base-path}/internal/tools/emptywindow/**"]
          deny:
            - {pkg: fyne.io, desc: only app and cmd/tokcast import Fyne}
            - {pkg: tokcast/app, desc: facts flow towards the app}
        only-the-terminal-has-commands:
          files: ["!${base-path}/internal/cli/**", "!${base-path}/cmd/tokcast-cli/**"]
          deny:
            - {pkg: tokcast/internal/cli, desc: what both programs need has a package of its own}
            - {pkg: github.com/spf13/cobra, desc: commands belong in internal/cli}
        catalog:
          files: ["${base-path}/catalog/**", "${base-path}/internal/names/**", "${base-path}/internal/csvrows/**", "${base-path}/internal/ggml/**", "!$test"]
          allow: [$gostd, tokcast/internal/ggml, tokcast/internal/names, tokcast/internal/csvrows, github.com/agnivade/levenshtein, github.com/sourcegraph/conc]
        estimator:
          files: ["${base-path}/estimator/**", "${base-path}/internal/speed/**", "${base-path}/internal/mix/**", "!$test"]
          allow: [$gostd, tokcast/catalog$, tokcast/internal/speed$, tokcast/internal/mix$, tokcast/internal/memo$, tokcast/internal/ggml$, tokcast/internal/csvrows$, gonum.org, github.com/sourcegraph/conc]
          deny:
            - {pkg: os, desc: the estimator does no I/O}
            - {pkg: net, desc: the estimator does no I/O}
            - {pkg: syscall, desc: the estimator does no I/O}
            - {pkg: log, desc: the estimator does no I/O}
        hwdetect:
          files: ["${base-path}/hwdetect/**", "${base-path}/internal/host/**", "!$test"]
          allow: [$gostd, tokcast/catalog, tokcast/hwdetect, tokcast/internal/host, github.com, golang.org/x]
        test-support:
          files: ["!$test", "!${base-path}/app/internal/apptest/**", "!${base-path}/internal/tools/**"]
          deny:
            - {pkg: tokcast/internal/golden, desc: it is for tests}
            - {pkg: tokcast/internal/manual, desc: it is for tests}
            - {pkg: tokcast/internal/hollow, desc: it is for tests and tools}
            - {pkg: tokcast/internal/runtimes/replay, desc: it is for tests}
            - {pkg: tokcast/app/internal/apptest, desc: it is for tests}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofumpt]
  settings:
    gofumpt:
      module-path: tokcast
