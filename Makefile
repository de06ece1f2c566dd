# Each target first installs the system packages that it needs: see third_party/README.md.

SCENE ?= island
BENCH ?=
STATICCHECK := honnef.co/go/tools/cmd/staticcheck@v0.8.2

.PHONY: help demo test lint bench dist api

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-6s %s\n", $$1, $$2 }' Makefile

demo: ## Build the demo and play it; SCENE=NAME or SCENE=FILE picks a scene
	@third_party/install.sh build
	go build -o build/demo ./cmd/demo
	@if [ -n "$$DISPLAY" ] || [ "$$(uname -s)" = Darwin ]; then \
		build/demo play "$(SCENE)"; \
	else \
		echo "There is no display (DISPLAY is not set), so $(SCENE) runs headless for 5 seconds. Its last state:"; \
		build/demo run "$(SCENE)" --seconds 5; \
	fi

test: ## Run every test, the window tests under Xvfb included
	@third_party/install.sh test
	SUREFOOT_WINDOW_TESTS=1 go test ./...

lint: ## Check formatting, go vet, staticcheck and C++ warnings
	@third_party/install.sh build
	@unformatted=$$("$$(go env GOROOT)/bin/gofmt" -l .) && [ -z "$$unformatted" ] || \
		{ echo "gofmt would change:" $$unformatted; exit 1; }
	go vet ./...
	go run $(STATICCHECK) ./...
	.ci/check-cpp

bench: ## Time crowds and game scenes beside Jolt and Bullet; BENCH=-quick is shorter, BENCH=-write updates the docs
	@third_party/install.sh bench
	third_party/peers/build.sh build/peers
	go build -tags headless -o build/demo-headless ./cmd/demo
	go run ./internal/bench -peers build/peers $(BENCH)

dist: ## Build the demo for Windows, and as a static server for Linux, into build/dist
	third_party/dist.sh windows ./cmd/demo build/dist/windows/demo.exe
	third_party/dist.sh -tags headless linux-amd64 ./cmd/demo build/dist/linux-amd64/demo
	third_party/dist.sh -tags headless linux-arm64 ./cmd/demo build/dist/linux-arm64/demo

api: ## Rewrite api/v1.txt from the exported names
	@third_party/install.sh build
	go test ./internal/checks -count=1 -run '^TestPublicAPI$$' -update
