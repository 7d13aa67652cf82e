#!/usr/bin/env bash
# command.sh TOOL CALLER: `latido relay` as its operator sees it.
# shellcheck source=tests/net/processes.sh
. "$(dirname "$0")/processes.sh"

"$tool" relay 2>usage && fail "it ran with no address"
grep -q -- --listen usage || fail "no word of --listen"

for signal in TERM INT; do
    rm -f relay host
    "$tool" relay --listen 127.0.0.1:0 >relay &
    relay=$!
    address=$(await relay 'listening on ')
    "$tool" relay --listen "$address" 2>second && fail "two relays share a port"
    grep -q 'another program is using that port' second || fail "no plain words for a port in use"

    "$caller" host 127.0.0.1:0 "$address" >host &
    host=$!
    invite=$(await host 'invite: ')
    "$caller" join "$invite" direct >guest || fail "the guest"
    wait $host || fail "the host"
    await relay 'room 1: closed' >/dev/null

    kill -$signal $relay
    wait $relay || fail "the relay's exit status after SIG$signal"
    [ "$(tail -n 1 relay)" = stopped ] || fail "the log's last line"
    grep -q '^room 1: 127.0.0.1 joined$' relay || fail "the log has no guest"
    if grep -qi "${invite##*/}" relay; then fail "the log has the code"; fi
done
