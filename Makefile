VERSION ?= v0.1.0
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
DOWNLOAD_URL ?= https://github.com/rbacdoctor/kubectl-rbacdoctor/releases/download/$(VERSION)
# The Kubernetes release of the end-to-end tests. Those that need one release start their own.
KUBERNETES ?= 1.34.3
TESTS ?= ./...
TESTFLAGS ?=
# The longest tests, which make test leaves to make test-slow so that it stays under five minutes.
SLOW := \
	TestAnUnvouchedFixNeverOutranksWhatWasHeld TestEveryReleaseOfTheCataloguedOperators TestEveryOperatorWithNoCatalog \
	TestDraftsFitTheirAccountAndNoOther TestLosingAVerbThatIsAlwaysNeededIsAnError TestRealInstalls TestRealBundles \
	TestTheNewestReleasesInOneCluster TestNoFailedRequestGivesAnAllClear TestFaults TestCauses TestOffline TestInstalls \
	TestWhoCanAndRightsAgreeWithTheServer TestEachTaskWithTheRealKubectl TestABrokenInstallInEachVendorsLayout \
	TestOpenShiftStandIn TestThreeOperatorsOnTheRancherStandIn TestPodSecurityPolicy TestFleet \
	TestAccountsWithNoProfile TestAdmissionConfiguration TestOLM TestTheExamplesInTheDocs TestRancherBesideAzuresAuthorizer
SLOW_PATTERN := '^($(subst $() ,|,$(SLOW)))$$'
# The last release, whose names under pkg/ must keep working.
RELEASED ?= ffb8d03

# One set of build flags everywhere, so that Go's cache serves every target.
export CGO_ENABLED ?= 0
export GOFLAGS := $(shell go env GOFLAGS) -trimpath
export RBACDOCTOR_KUBERNETES := $(KUBERNETES)

# Each pinned tool is built once, into a folder named for its version.
TOOLS := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/rbacdoctor/tools
LINT := $(TOOLS)/v2.15.0/golangci-lint
CONTROLLER_GEN := $(TOOLS)/v0.23.0/controller-gen
APIDIFF := $(TOOLS)/v0.0.0-20261121134650-e1094eeca1b5/apidiff
KREW := $(TOOLS)/v0.4.3/krew
VALIDATE_KREW := $(TOOLS)/v0.4.3/validate-krew-manifest
KUBE_STATE_METRICS := $(TOOLS)/v2.20.0/kube-state-metrics
REAL_OPERATORS := $(TOOLS)/traefik-3.7.1-prometheus-2.34.0
HELM3 := $(TOOLS)/kubernetes-helm-3.19.0/bin/helm
HELM4 := $(TOOLS)/kubernetes-helm-4.2.0/bin/helm
$(LINT): package = github.com/golangci/golangci-lint/v2/cmd
$(CONTROLLER_GEN): package = sigs.k8s.io/controller-tools/cmd
$(APIDIFF): package = golang.org/x/exp/cmd
$(KREW) $(VALIDATE_KREW): package = sigs.k8s.io/krew/cmd

.PHONY: build demo test test-slow truth race lint apidiff bench fuzz generate dist install krew-test clean

build:
	go build -ldflags '-s -w -X main.version=$(VERSION)' -o bin/ ./cmd/kubectl-rbacdoctor

demo: build
	go run ./test/demo bin

test: $(CONTROLLER_GEN)
	PATH="$(dir $(CONTROLLER_GEN)):$$PATH" go test -timeout 40m -skip $(SLOW_PATTERN) $(TESTFLAGS) $(TESTS)

test-slow:
	go test -timeout 90m -run $(SLOW_PATTERN) $(TESTFLAGS) $(TESTS)

# Runs real operators and installers on the rights that the fixes give. Most come from conda-forge, so it needs micromamba.
truth: $(KUBE_STATE_METRICS) $(REAL_OPERATORS)/bin/traefik $(HELM3) $(HELM4)
	HELM3=$(HELM3) HELM4=$(HELM4) PATH="$(dir $(KUBE_STATE_METRICS)):$(REAL_OPERATORS)/bin:$$PATH" go test -tags truth -timeout 40m $(TESTFLAGS) ./test/truth

race:
	$(MAKE) test test-slow CGO_ENABLED=1 TESTFLAGS='-race $(TESTFLAGS)'

lint: $(LINT)
	go vet -tags truth ./...
	go mod tidy -diff
	$(LINT) run ./...

# apidiff exits 0 whatever it finds, so any output is the failure.
apidiff: $(APIDIFF)
	@set -e; released=$$(mktemp -d); trap 'rm -rf "$$released"' EXIT; \
	git archive --output "$$released/source.tar" $(RELEASED); tar -xf "$$released/source.tar" -C "$$released"; \
	packages=$$(cd "$$released" && go list ./pkg/...); \
	for package in $$packages; do \
	  (cd "$$released" && $(APIDIFF) -w api "$$package"); \
	  broken=$$($(APIDIFF) -incompatible "$$released/api" "$$package"); \
	  if [ -n "$$broken" ]; then echo "$$package breaks programs written against $(RELEASED):"; echo "$$broken"; exit 1; fi; \
	done

bench: build bin/$(RELEASED)/kubectl-rbacdoctor
	go run ./test/bench bin/kubectl-rbacdoctor bin/$(RELEASED)/kubectl-rbacdoctor

bin/$(RELEASED)/kubectl-rbacdoctor:
	set -e; released=$$(mktemp -d); trap 'rm -rf "$$released"' EXIT; git archive $(RELEASED) | tar -x -C "$$released"; \
	go -C "$$released" build -ldflags '-s -w' -o "$(CURDIR)/$@" ./cmd/kubectl-rbacdoctor

fuzz:
	go test ./internal/denial -run '^$$' -fuzz FuzzScan -fuzztime 10m
	go test ./internal/manifest -run '^$$' -fuzz FuzzBlockToJSON -fuzztime 2m

# Rewrites the JSON form of the profiles, the golden files and the generated parts of the docs.
generate:
	UPDATE=1 go test ./internal/catalog -run TestTheGeneratedFilesAreCurrent
	UPDATE=1 go test ./pkg/report ./internal/gate ./internal/cli
	UPDATE=1 go test ./test/e2e -run TestPinnedReports

dist:
	rm -rf dist
	go run ./krew -version '$(VERSION)' -url '$(DOWNLOAD_URL)' $(PLATFORMS)

# Installs this checkout with the krew on your PATH.
HOST_ARCHIVE = dist/kubectl-rbacdoctor_$(VERSION)_$(shell go env GOOS)_$(shell go env GOARCH).tar.gz
install:
	$(MAKE) dist PLATFORMS="$$(go env GOOS)/$$(go env GOARCH)"
	kubectl krew install --manifest dist/rbacdoctor.yaml --archive $(HOST_ARCHIVE)

# Installs the host's archive with the real krew, into a root of its own. It needs kubectl on PATH.
krew-test: $(KREW) $(VALIDATE_KREW)
	$(MAKE) dist PLATFORMS="$$(go env GOOS)/$$(go env GOARCH)"
	$(VALIDATE_KREW) -manifest dist/rbacdoctor.yaml -skip-install
	export KREW_ROOT="$$(mktemp -d)" KREW_NO_UPGRADE_CHECK=1 && trap 'rm -rf "$$KREW_ROOT"' EXIT && \
	export PATH="$$KREW_ROOT/bin:$$PATH" && \
	$(KREW) install --manifest dist/rbacdoctor.yaml --archive $(HOST_ARCHIVE) && \
	test -f "$$KREW_ROOT/store/rbacdoctor/$(VERSION)/LICENSE" && \
	kubectl rbacdoctor version | grep -Fx 'rbacdoctor $(VERSION)'

clean:
	rm -rf bin dist

$(REAL_OPERATORS)/bin/traefik:
	micromamba create --yes --quiet --prefix $(REAL_OPERATORS) --override-channels --channel conda-forge traefik=3.7.1 prometheus=2.34.0

$(HELM3) $(HELM4):
	micromamba create --yes --quiet --prefix $(patsubst %/bin/helm,%,$@) --override-channels --channel conda-forge $(notdir $(patsubst %/bin/helm,%,$(subst helm-,helm=,$@)))

$(KUBE_STATE_METRICS):
	GOBIN=$(@D) go install k8s.io/kube-state-metrics/v2@$(notdir $(@D))

$(TOOLS)/%:
	GOBIN=$(@D) go install $(package)/$(@F)@$(notdir $(@D))
