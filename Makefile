# Latido's commands; `make help` lists them. Each installs what it lacks. See docs/building.md.

GAME = pong
ARGS =
PREFIX ?= /usr/local

.PHONY: $(shell sed -n 's/^\([a-z-]*\):.*/\1/p' Makefile)
# The scripts share build folders, and use every core themselves (JOBS=N sets how many).
.NOTPARALLEL:

all: ## build the games, tool, examples and benchmarks into build/bin/
	@scripts/setup.sh runtime sdl --optional font maps 3d opengl examples bench
	@scripts/build.sh release programs

run: ## play Pong; GAME=swarm ARGS="--demo" choose otherwise
	@scripts/run.sh '$(GAME)' $(ARGS)

test: ## run every test; ARGS go to ctest
	@scripts/test.sh release $(ARGS)

bench: ## run every benchmark; ARGS=--quick for short runs
	@scripts/bench.sh $(ARGS)

core: ## build only what needs no SDL, into build-core/
	@scripts/setup.sh compiler
	@scripts/build.sh core latido_core programs

lint: ## check formatting, warnings and clang-tidy
	@scripts/lint.sh

format: ## reformat the C files
	@scripts/lint.sh --fix

asan: ## run the tests under the address and undefined-behaviour sanitizers
	@scripts/test.sh asan $(ARGS)

tsan: ## run the tests that use threads under the thread sanitizer
	@scripts/test.sh tsan $(ARGS)

fuzz: ## run the fuzzers briefly, from fixed seeds
	@scripts/test.sh fuzz $(ARGS)

clean: ## remove the build folders; the cache stays
	rm -rf build build-*/

help: ## show this list
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-18s %s\n", $$1, $$2 }' Makefile
