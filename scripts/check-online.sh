#!/usr/bin/env bash
# check-online.sh [PATTERN]
# Plays one match between this machine's build and those of `make windows` and `make web`: see
# tests/net/together.mjs.
. "$(dirname "$0")/common.sh"
. "$scripts/targets.sh"

"$scripts/setup.sh" node browser runtime online relay sdl
use_wine
build release tanks latido_tool

make_scratch
timeout 600 node "$root/tests/net/together.mjs" "$root/build/web" "$root/build/bin" \
    "$root/build-windows/bin" "$scratch" "${1:-}"
