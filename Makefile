# Every target passes the same tags, so that Fyne is compiled once.
TAGS := -tags migrated_fynedo,no_emoji
comma := ,
PREFIX ?= /usr/local
EXE := $(shell go env GOEXE)
# go-nvml finds the driver's functions at run time, which a linker that binds at once forbids.
LAZY := $(if $(filter linux,$(shell go env GOOS)),-ldflags=-extldflags=-Wl$(comma)-z$(comma)lazy)
# Its header would print pages of warnings about functions that we never call.
export CGO_CFLAGS ?= -O2 -g -Wno-deprecated-declarations
LINT_VERSION := v2.12.2
LINT := .cache/golangci-lint-$(LINT_VERSION)/golangci-lint$(EXE)
LLAMA := .cache/llama.cpp
OLLAMA := .cache/ollama

.PHONY: run test build cli window install uninstall package vuln stress bench lint cross fit ablate oracle e2e screenshots

# Opens the window or, where there is no display, prints the recommendations.
run:
	@if [ "$$(uname)" = Linux ] && [ -z "$$DISPLAY" ]; then \
		echo "There is no display, so here is what tokcast-cli recommends."; \
		$(MAKE) -s cli && bin/tokcast-cli; \
	else \
		echo "Building Tokcast. The first time takes a few minutes."; \
		$(MAKE) -s window && bin/tokcast$(EXE); \
	fi

test:
	@scripts/packages test
	go test $(TAGS) ./...

build: cli window

cli:
	@scripts/packages cli
	go build $(TAGS) $(LAZY) -o bin/ ./cmd/tokcast-cli

window:
	@scripts/packages window
	go build $(TAGS) $(LAZY) -o bin/ ./cmd/tokcast

install: build
	@work=$$(mktemp -d) && trap 'rm -rf "$$work"' EXIT && scripts/stage bin "$$work/tree" && \
	DESTDIR="$(DESTDIR)" "$$work/tree/install.sh" "$(PREFIX)"

uninstall:
	@DESTDIR="$(DESTDIR)" packaging/install.sh --uninstall "$(PREFIX)"

# Fills dist/. TARGETS picks from linux, windows, macos and macos-cli.
package:
	@scripts/package $(TARGETS)

# Looks for known vulnerabilities in the code that is called. It needs the network.
vuln:
	go run golang.org/x/vuln/cmd/govulncheck@v1.11.0 $(TAGS) ./...

# Ten minutes of random input to the window, under the race detector. SEED varies it.
stress:
	@scripts/packages test
	go test $(TAGS) ./cmd/tokcast -v -count 1 -timeout 30m -run TestRandomInput -stress 10m -seed $(or $(SEED),1)

# One package at a time, so that they do not slow each other.
bench:
	@scripts/packages test
	go test $(TAGS) -p 1 -run '^$$' -bench . ./...

lint: $(LINT)
	@scripts/packages window
	$(LINT) run ./...
	go vet $(TAGS) ./...

$(LINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

# Checks that all but the window builds without cgo, and for macOS and Windows.
cross:
	CGO_ENABLED=0 go build $(TAGS) -o .cache/nocgo/ ./cmd/tokcast-cli
	[ "$$(uname)" != Linux ] || .cache/nocgo/tokcast-cli machine | grep 'cannot ask the NVIDIA driver'
	portable=$$(go list $(TAGS) -f '{{.ImportPath}} {{.Deps}} {{.TestImports}} {{.XTestImports}}' ./... | grep -v fyne.io | cut -d' ' -f1) && \
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go vet $(TAGS) $$portable && \
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go vet $(TAGS) $$portable

# Redraws the pictures of the window in docs/.
screenshots: window
	@scripts/packages test
	xvfb-run -a -s '-screen 0 1400x800x24' scripts/screenshots bin/tokcast docs

# Refits the speed coefficients to the measurements.
fit:
	go run $(TAGS) ./estimator/internal/tools/fit

# Prints what each term of the speed formulas is worth in cross-validation.
ablate:
	go run $(TAGS) ./estimator/internal/tools/ablate

# Holds sizes and memory against the real llama.cpp.
oracle: $(LLAMA)/bin/llama-server
	PATH="$(CURDIR)/$(LLAMA)/bin:$$PATH" go run $(TAGS) ./internal/dev/tools/oracle

$(LLAMA)/bin/llama-server:
	@command -v micromamba >/dev/null || { echo "Installing llama.cpp needs micromamba." >&2; exit 1; }
	micromamba create -y -p "$(CURDIR)/$(LLAMA)" --override-channels -c conda-forge 'llama.cpp=*=cpu*'

# Measures on the real Ollama and llama.cpp, and runs the commands that are offered for copying.
# PARTS picks from ollama, llama.cpp, commands, plans, hub, run, window, testdrive, capacity and record.
e2e: build $(LLAMA)/bin/llama-server $(OLLAMA)/bin/ollama
	PATH="$(CURDIR)/bin:$(CURDIR)/$(LLAMA)/bin:$(CURDIR)/$(OLLAMA)/bin:$$PATH" go run $(TAGS) ./internal/dev/tools/e2e $(PARTS)

$(OLLAMA)/bin/ollama:
	@command -v micromamba >/dev/null || { echo "Installing Ollama needs micromamba." >&2; exit 1; }
	micromamba create -y -p "$(CURDIR)/$(OLLAMA)" --override-channels -c conda-forge 'ollama=*=cpu*'
