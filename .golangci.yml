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
    # Each group imports only itself and those above it: see docs/architecture.md.
    depguard:
      rules:
        base:
          files: ["${base-path}/internal/base/**", "!$test"]
          allow: [$gostd, tokcast/catalog$, tokcast/internal/base/, github.com, golang.org/x]
        catalog:
          files: ["${base-path}/catalog/**", "!$test"]
          allow: [$gostd, tokcast/internal/base/, github.com/sourcegraph/conc]
        hwdetect:
          files: ["${base-path}/hwdetect/**", "!$test"]
          allow: [$gostd, tokcast/catalog$, tokcast/hwdetect/, tokcast/internal/base/, github.com, golang.org/x]
        estimator:
          files: ["${base-path}/estimator/**", "!${base-path}/estimator/internal/fitting/**", "!${base-path}/estimator/internal/tools/**", "!$test"]
          allow: [$gostd, tokcast/catalog$, tokcast/estimator/internal/speed$, tokcast/internal/base/mix$, tokcast/internal/base/ggml$, tokcast/internal/base/csvrows$, gonum.org, github.com/sourcegraph/conc]
          deny:
            - {pkg: os, desc: the estimator does no I/O}
            - {pkg: net, desc: the estimator does no I/O}
            - {pkg: syscall, desc: the estimator does no I/O}
            - {pkg: log, desc: the estimator does no I/O}
        forecast:
          files: ["${base-path}/internal/forecast/**", "!$test"]
          deny:
            - {pkg: net, desc: forecasts are made offline}
            - {pkg: tokcast/hwdetect, desc: forecasts are for any machine}
            - {pkg: tokcast/internal/model/, desc: it is below forecast}
            - {pkg: tokcast/internal/machine/, desc: it is below forecast}
            - {pkg: tokcast/internal/runtime, desc: it is below forecast}
            - {pkg: tokcast/internal/feature/, desc: it is below forecast}
        model:
          files: ["${base-path}/internal/model/**", "!$test"]
          deny:
            - {pkg: tokcast/internal/forecast/report, desc: reading a model needs no wording of forecasts}
            - {pkg: tokcast/internal/machine/, desc: it is below model}
            - {pkg: tokcast/internal/runtime, desc: it is below model}
            - {pkg: tokcast/internal/feature/, desc: it is below model}
        machine:
          files: ["${base-path}/internal/machine/**", "!$test"]
          deny:
            - {pkg: tokcast/internal/runtime, desc: it is below machine}
            - {pkg: tokcast/internal/feature/, desc: it is below machine}
        runtime:
          files: ["${base-path}/internal/runtime/**", "!$test"]
          deny:
            - {pkg: tokcast/internal/feature/, desc: it is below runtime}
        one-owner-for-each-runtime:
          files: ["!${base-path}/internal/runtime/**", "!${base-path}/internal/dev/**", "!$test"]
          deny:
            - {pkg: tokcast/internal/runtime/llamacpp, desc: ask internal/runtime/runtimes}
            - {pkg: tokcast/internal/runtime/ollama, desc: ask internal/runtime/runtimes}
            - {pkg: tokcast/internal/runtime/lmstudio, desc: ask internal/runtime/runtimes}
            - {pkg: tokcast/internal/runtime/mlx, desc: ask internal/runtime/runtimes}
        only-the-terminal-has-commands:
          files: ["!${base-path}/internal/cli/**", "!${base-path}/cmd/tokcast-cli/**"]
          deny:
            - {pkg: tokcast/internal/cli, desc: what both programs need has a package of its own}
            - {pkg: github.com/spf13/cobra, desc: commands belong in internal/cli}
        only-the-window-has-fyne:
          files: ["!${base-path}/app/**", "!${base-path}/cmd/tokcast/**", "!${base-path}/internal/dev/tools/emptywindow/**"]
          deny:
            - {pkg: fyne.io, desc: only app and cmd/tokcast import Fyne}
            - {pkg: tokcast/app, desc: facts flow towards the app}
        widgets-know-no-state:
          files: ["${base-path}/app/internal/widgets/**", "!$test"]
          deny:
            - {pkg: tokcast/app/internal/state, desc: what follows the state is a control}
        not-shipped:
          files: ["!$test", "!${base-path}/app/internal/apptest/**", "!${base-path}/internal/dev/**"]
          deny:
            - {pkg: tokcast/internal/dev/, desc: it is for tests and tools}
            - {pkg: tokcast/app/internal/apptest, desc: it is for tests}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofumpt]
  settings:
    gofumpt:
      module-path: tokcast
