#!/usr/bin/env bash
# homes.sh TOOL CALLER: two homes behind routers, and a relay between them. All of it is in network
# namespaces of the test's own, which have no way out and end with it.
#
#   home1 192.168.1.2 - router1 198.51.100.1 - relay 198.51.100.100 - router2 .2 - home2 192.168.2.2
PATH=$PATH:/usr/sbin:/sbin
skip() {
    echo "skipped: $*"
    exit 77
}
if [ "${3:-}" != inside ]; then
    for command in unshare nsenter ip nft; do
        command -v $command >/dev/null || skip "$command is not installed"
    done
    unshare --user --map-root-user --net true || skip "namespaces are not allowed here"
    exec unshare --user --map-root-user --net "$0" "$1" "$2" inside
fi
# shellcheck source=tests/net/processes.sh
. "$(dirname "$0")/processes.sh"

declare -A holder # the process that keeps each namespace
make_machine() {
    unshare --net sh -c 'echo ready; exec sleep 280' >"$1" &
    holder[$1]=$!
    await "$1" ready >/dev/null
}

on() { nsenter --target "${holder[$1]}" --net "${@:2}"; }

make_home() {
    make_machine "home$1"
    make_machine "router$1"
    ip link add "line$1" type veth peer name wan netns "${holder[router$1]}" || skip "no veth here"
    ip link set "line$1" master internet up
    on "router$1" sh -e <<END
ip link add lan type veth peer name eth netns ${holder[home$1]}
ip address add 198.51.100.$1/24 dev wan
ip address add 192.168.$1.1/24 dev lan
ip link set wan up
ip link set lan up
END
    on "router$1" sh -c 'echo 1 >/proc/sys/net/ipv4/ip_forward' || skip "forwarding is not allowed"
    on "home$1" sh -e <<END
ip link add containers type veth peer name container
ip address add 172.17.0.1/16 dev containers
ip address add 192.168.$1.2/24 dev eth
for link in lo container containers eth; do ip link set \$link up; done
ip route add default via 192.168.$1.1
END
}

# route NUMBER [fully-random]: a router lets in only answers, and keeps ports or does not.
route() {
    on "router$1" nft -f - <<END || skip "nftables cannot translate addresses here"
flush ruleset
table ip home {
    chain out { type nat hook postrouting priority 100; oifname "wan" masquerade ${2:-}; }
    chain in { type filter hook input priority 0; iifname "wan" ct state new drop; }
    chain through { type filter hook forward priority 0; iifname "wan" ct state new drop; }
}
END
}

# play PATHS [direct]: home 1 hosts, and home 2 must have been on those paths.
play() {
    rm -f host.log
    nsenter --target "${holder[home1]}" --net "$caller" host 0 198.51.100.100:7777 >host.log &
    local host=$!
    on home2 "$caller" join "$(await host.log 'invite: ')" "${@:2}" >guest || fail "the guest"
    wait $host || fail "the host"
    [[ $(xargs <guest) =~ ^$1$ ]] || fail "the paths were not: $1"
}

ip link add internet type bridge || skip "no bridge here"
ip address add 198.51.100.100/24 dev internet
ip link set internet up
make_home 1
make_home 2
"$tool" relay --listen 198.51.100.100:7777 >relay.log &
await relay.log listening >/dev/null

route 1
route 2
play 'relayed direct.*' direct
route 2 fully-random
play relayed
route 1 fully-random
route 2
play relayed

# With no address, an invite names the interface that leads out.
rm -f host.log
nsenter --target "${holder[home1]}" --net "$caller" host 7000 >host.log &
invite=$(await host.log 'invite: ')
[[ $invite == 192.168.1.2:7000/* ]] || fail "the invite's own address"
# Another address that leads there serves too, though the answers come from a third.
on home1 "$caller" join "127.0.0.2:${invite#*:}" >guest || fail "another address"
