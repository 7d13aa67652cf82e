# `make help` lists the commands. Each gets the tools and libraries that it lacks.

ARGS =
export LATIDO LATIDO_GIT SHIPPING

.PHONY: run dev test record renew zip windows web clean help
.NOTPARALLEL:

run: ## build and play; ARGS="--host 7777" passes flags
	@bash latido.sh run $(ARGS)

dev: ## play, and take in each edit to the code or the assets as it is saved
	@bash latido.sh dev $(ARGS)

test: ## check that each recording in tests/ still plays out the same
	@bash latido.sh test $(ARGS)

NAME = played
record: ## play, and keep the run as tests/NAME.ltr
	@mkdir -p tests
	@bash latido.sh run --record 'tests/$(NAME).ltr' $(ARGS)

renew: ## after a change to the rules, record the same input again
	@for old in tests/*.ltr; do \
	    bash latido.sh run --headless --replay-input "$$old" --record build/renewed.ltr && \
	    mv build/renewed.ltr "$$old" || exit; \
	done

zip: ## make a zip for this system in build/; SHIPPING=ON removes the debug keys and flags
	@bash latido.sh zip

windows: ## the same for Windows
	@bash latido.sh windows

web: ## the same for the web
	@bash latido.sh web

clean: ## remove the build folders
	rm -rf build build-dev build-windows build-web

help: ## show this list
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-9s %s\n", $$1, $$2 }' Makefile
