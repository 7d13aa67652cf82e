#!/usr/bin/env bash
# command.sh TOOL CALLER: `latido relay` as its operator sees it.
# shellcheck source=tests/net/processes.sh
. "$(dirname "$0")/processes.sh"

"$tool" relay 2>usage && fail "it ran with no address"
grep -q -- --listen usage || fail "no word of --listen"

for signal in TERM INT; do
    rm -f relay.log host.log
    "$tool" relay --listen 127.0.0.1:0 >relay.log &
    relay=$!
    address=$(await relay.log 'listening on ')
    "$tool" relay --listen "$address" 2>second && fail "two relays share a port"
    grep -q 'another program is using that port' second || fail "no plain words for a port in use"

    "$caller" host 127.0.0.1:0 "$address" >host.log &
    host=$!
    invite=$(await host.log 'invite: ')
    "$caller" join "$invite" direct >guest || fail "the guest"
    wait $host || fail "the host"
    await relay.log 'room 1: closed' >/dev/null

    kill -$signal $relay
    wait $relay || fail "the relay's exit status after SIG$signal"
    [ "$(tail -n 1 relay.log)" = stopped ] || fail "the log's last line"
    grep -q '^room 1: 127.0.0.1 joined$' relay.log || fail "the log has no guest"
    if grep -qi "${invite##*/}" relay.log; then fail "the log has the code"; fi
done
