SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help

export CGO_ENABLED := 0

# Goes to the program or the tests that a target runs.
ARGS ?=
# RACE=1 runs the tests, and the webhook that they start, under the race detector.
RACE ?=
VERSION ?=
IMAGE ?= localhost/healthgate:dev
FUZZTIME ?= 30s
OLDEST_KUBERNETES := 1.29
# The commit from which upgrades are tested, and where its files and its image are kept.
RELEASED := 0401782
released_dir := .cache/released-$(RELEASED)

ldflags := $(if $(VERSION),-ldflags '-X github.com/healthgate/healthgate/internal/version.Version=$(VERSION)')
# Tests run built programs, whose changes Go's test cache cannot see.
go_test := $(if $(RACE),CGO_ENABLED=1 go test -race,go test) -count=1 -timeout=15m

.PHONY: help build image demo test test-oldest test-controllers e2e bench fuzz lint generate verify release-check clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "  %-17s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

build: ## Build bin/healthgate and bin/kubectl-healthgate
	go build $(ldflags) -o bin/healthgate ./cmd/webhook
	go build $(ldflags) -o bin/kubectl-healthgate ./cmd/kubectl-healthgate

image: ## Build the image $(IMAGE) into dist/healthgate.tar, with docker or buildah
	GOOS=linux go build $(ldflags) -o dist/image/healthgate ./cmd/webhook
	hack/image.sh dist/image/healthgate $(IMAGE) dist/healthgate.tar

demo: ## Show a warning, a denial and a repair on a real API server; ARGS=--keep leaves it running
	@hack/tools.sh kubernetes helm >/dev/null
	@echo "Building. The first time, this takes a few minutes."
	@go run ./hack/demo $(ARGS)

test: ## Run the unit, chart and integration tests
	@hack/tools.sh kubernetes helm helm3 prometheus >/dev/null
	$(go_test) ./... $(ARGS)

test-oldest: ## Run the integration tests on the oldest supported Kubernetes
	KUBEBUILDER_ASSETS=$$(KUBEBUILDER_ASSETS= KUBERNETES_VERSION=$(OLDEST_KUBERNETES) hack/tools.sh kubernetes) \
		$(go_test) ./test/integration/... $(ARGS)

test-controllers: ## Run only the tests beside real controllers; HEALTHGATE_CONTROLLERS adds to Traefik
	@hack/tools.sh kubernetes node helm helm3 traefik >/dev/null
	$(go_test) -v ./test/controllers $(ARGS)

e2e: ## Test the chart in real pods on a throw-away cluster (root); CLUSTER=existing uses KUBECONFIG's
	@hack/tools.sh kubernetes helm helm3 >/dev/null
	go mod download sigs.k8s.io/gateway-api
	go test -c -tags e2e -o bin/e2e.test ./test/e2e
ifeq ($(CLUSTER),existing)
	E2E_IMAGE=$(IMAGE) bin/e2e.test -test.v -test.timeout=20m $(ARGS)
else
	$(MAKE) image $(released_dir)/image.tar
	E2E_IMAGE=$(IMAGE) E2E_IDLE_IMAGE=localhost/idle:dev \
		E2E_RELEASED_DIR=$(abspath $(released_dir)) E2E_RELEASED_IMAGE=localhost/healthgate:$(RELEASED) \
		hack/cluster.sh --load dist/healthgate.tar --load $(released_dir)/image.tar bin/e2e.test -test.v -test.timeout=15m $(ARGS)
endif

$(released_dir)/image.tar:
	mkdir -p $(@D)
	git archive $(RELEASED) | tar -x -C $(@D)
	$(MAKE) -C $(@D) image IMAGE=localhost/healthgate:$(RELEASED)
	mv $(@D)/dist/healthgate.tar $@

bench: ## Measure the webhook beside its baselines, then the scripts and the plugin
	@hack/tools.sh kubernetes helm >/dev/null
	go run ./hack/bench $(ARGS)
	go test -run '^$$' -bench . -benchmem -p 1 ./pkg/rules ./internal/helm ./test/plugin

fuzz: ## Run every fuzzer for $(FUZZTIME)
	@grep -rEo --include='*_test.go' --exclude-dir=.cache '^func Fuzz[A-Za-z0-9_]+' . | while IFS=': ' read -r file _ name; do \
		echo "$$name"; go test "$$(dirname "$$file")" -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME); \
	done

lint: ## Run golangci-lint, which includes go vet
	"$$(hack/tools.sh golangci-lint)/golangci-lint" run $(ARGS)

generate: ## Regenerate deep copies, CRDs, the chart's README and schema, and the table of rules
	go tool -modfile=hack/tools/go.mod controller-gen object crd paths=./api/... output:crd:dir=charts/healthgate/crds
	go run ./hack/chartdocs charts/healthgate
	go run ./hack/ruledocs

verify: ## Fail if "make generate" would change a file
	@scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; \
	tar -c --exclude=./.git --exclude=./.cache --exclude=./bin --exclude=./dist . | tar -x -C "$$scratch"; \
	$(MAKE) -s -C "$$scratch" generate; \
	diff -ru -x .git -x .cache -x bin -x dist . "$$scratch" || { echo 'Run "make generate".' >&2; exit 1; }

release-check: ## Check the release configuration
	"$$(hack/tools.sh goreleaser)/goreleaser" check

clean: ## Remove what was built and downloaded
	rm -rf bin dist .cache
