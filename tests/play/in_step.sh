#!/usr/bin/env bash
# in_step.sh GAME: two real processes play it over a bad link on the loopback address. They must end
# on one hash, with one recording, which replays.
set -euo pipefail
game=$1
work=$(mktemp -d)
host=
trap '[ -z "$host" ] || kill "$host" 2>/dev/null; rm -rf "$work"' EXIT
cd "$work"
both=(--headless --fps 60 --ticks 150 --stats --bad-link "80,10,5")

: >host.out
XDG_DATA_HOME=$work/host timeout 150 "$game" --host 127.0.0.1:0 --seed 7 --demo --record host.ltr "${both[@]}" >host.out &
host=$!
until grep -q . host.out; do
    kill -0 $host
    sleep 0.05
done
invite=$(sed -n '1s/^invite: //p' host.out)
XDG_DATA_HOME=$work/guest timeout 150 "$game" --join "$invite" --record guest.ltr "${both[@]}" >guest.out
wait $host
host=
XDG_DATA_HOME=$work/host "$game" --replay guest.ltr --headless --stats >replay.out

cat ./*.out
grep -q '"net":{"seat":0,' host.out
grep -q '"net":{"seat":1,' guest.out
[ "$(grep -l '^{"ticks":150,.*"seed":7,' ./*.out | wc -l)" = 3 ]
[ "$(grep -oh '"hash":"[0-9a-f]*"' ./*.out | sort -u | wc -l)" = 1 ]
cmp host.ltr guest.ltr
