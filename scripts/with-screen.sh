#!/usr/bin/env bash
# with-screen.sh COMMAND...: runs it on an X server of its own, away from the user's desktop.
# Unlike xvfb-run, it is safe to start several at once.
. "$(dirname "$0")/common.sh"

make_scratch
mkfifo "$scratch/display"
Xvfb -displayfd 3 -screen 0 1280x800x24 -nolisten tcp -noreset 3>"$scratch/display" \
    >"$scratch/log" 2>&1 &
server=$!
trap 'kill $server 2>/dev/null; wait $server || true; rm -rf "$scratch"' EXIT
read -r number <"$scratch/display" || die "Xvfb did not start: $(cat "$scratch/log")"
env -u WAYLAND_DISPLAY DISPLAY=":$number" "$@"
