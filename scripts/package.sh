#!/usr/bin/env bash
# Makes build/latido-VERSION-SYSTEM-MACHINE.tar.gz: the games and the tool, ready to run anywhere.
. "$(dirname "$0")/common.sh"

cd "$root"
"$scripts/setup.sh" runtime font maps 3d sdl
"$scripts/game.sh" zip
name=$(basename build/zip/*)
tar -czf "build/$name.tar.gz" --owner=0 --group=0 -C build/zip "$name"
say "made build/$name.tar.gz"
