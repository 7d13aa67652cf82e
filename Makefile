# Latido's commands; `make help` lists them. Each installs what it lacks. See docs/building.md.

GAME = pong
ARGS =
PREFIX ?= /usr/local

.PHONY: $(shell sed -n 's/^\([a-z-]*\):.*/\1/p' Makefile)
# The scripts share build folders, and use every core themselves (JOBS=N sets how many).
.NOTPARALLEL:

all: ## build the games, tool, examples and benchmarks into build/bin/
	@scripts/setup.sh runtime sdl --optional font online relay maps live 3d examples bench
	@scripts/build.sh release programs

run: ## play Pong; GAME=swarm ARGS="--demo" choose otherwise
	@scripts/run.sh '$(GAME)' $(ARGS)

dev: ## the same, taking in each edit to the code or the assets as it is saved
	@scripts/run.sh --dev '$(GAME)' $(ARGS)

test: ## run every test; ARGS go to ctest
	@scripts/test.sh release $(ARGS)

bench: ## run every benchmark; ARGS=--quick for short runs
	@scripts/bench.sh $(ARGS)

core: ## build only what needs no SDL, into build-core/
	@scripts/setup.sh compiler
	@scripts/build.sh core latido_core programs

install: ## install the libraries and the tool under PREFIX
	@scripts/install.sh '$(PREFIX)'

package: ## make an archive of the games and the tool in build/
	@scripts/package.sh

windows: ## cross-build a zip of the games in build/; SDL3_DIR= takes your own SDL3
	@scripts/setup.sh --optional 3d
	@scripts/game.sh windows

web: ## build a page for each game in build/web/, and their zip; SDL3_DIR= takes your own SDL3
	@scripts/setup.sh --optional 3d
	@scripts/game.sh web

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

determinism: ## check for the same hashes across compilers, ARM, Windows and WebAssembly
	@scripts/determinism.sh $(ARGS)

golden: ## accept this machine's hashes as the right ones
	@scripts/determinism.sh --update

check-api: ## check folder order, headers, the docs' samples and the exported names
	@scripts/check-folders.sh
	@scripts/check-code.sh
	@scripts/check-exports.sh
	@scripts/check-tested.sh

exports: ## accept the names that are exported now
	@scripts/check-exports.sh --update

check-install: ## try the installation, FetchContent, the archive and a macOS bundle
	@scripts/check-install.sh

check-release: ## build release 1.0.0's programs against today's library, and play its recordings
	@scripts/check-release.sh

check-windows: windows ## play the Windows build under wine
	@scripts/check-windows.sh

check-web: web ## play the web build in headless Chromium
	@scripts/check-web.sh

check-online: windows web ## play one match between Linux, wine and Chromium, through a relay
	@scripts/check-online.sh

check-starter: ## build a copy of the starter for Linux, Windows and the web, and play each
	@scripts/check-starter.sh

clean: ## remove the build folders; the cache stays
	rm -rf build build-*/

help: ## show this list
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-18s %s\n", $$1, $$2 }' Makefile
