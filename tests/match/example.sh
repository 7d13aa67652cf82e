#!/usr/bin/env bash
# example.sh ONLINE_LOOP: a host, a watcher and a guest on the loopback address end on one hash.
set -euo pipefail
export SDL_VIDEO_DRIVER=dummy SDL_RENDER_DRIVER=software
play=(timeout 60 "$1")

# Each stops by itself, so a failure leaves nothing running for long.
exec 3< <("${play[@]}" host 127.0.0.1:0 240)
read -r _ invite <&3
"${play[@]}" watch "$invite" 240 >example-watcher.log &
"${play[@]}" join "$invite" 240 >example-guest.log
wait $!
cat <&3 >example-host.log

grep '^tick 240, hash ' example-host.log
cmp example-host.log example-guest.log
cmp example-host.log example-watcher.log
