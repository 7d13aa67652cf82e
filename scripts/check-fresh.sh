#!/usr/bin/env bash
# check-fresh.sh SUITE root|sudo
# Runs the README's two commands on the last commit in a new Debian root (bookworm is 12, trixie
# is 13) that has only make, as root or as a user with sudo. It needs root, on Debian.
. "$(dirname "$0")/common.sh"

[ $# = 2 ] || die "usage: $0 bookworm|trixie root|sudo"
[ "$(id -u)" = 0 ] || die "run this as root"
suite=$1 who=$2
"$scripts/setup.sh" git debootstrap

# Mounts are made in a namespace of their own, so none is left when the folder is removed.
make_scratch
chmod 755 "$scratch"
base=$cache/roots/$suite.tar
if [ ! -f "$base" ]; then
    say "making a minimal Debian $suite, kept as $base"
    quietly unshare --mount debootstrap --variant=minbase --include=make "$suite" "$scratch"
    rm -f "$scratch"/var/cache/apt/archives/*.deb "$scratch"/var/lib/apt/lists/*_*
    mkdir -p "$cache/roots"
    tar -cf "$base.partial" -C "$scratch" .
    mv "$base.partial" "$base"
else
    tar -xf "$base" -C "$scratch"
fi
cp /etc/hosts /etc/resolv.conf "$scratch/etc"
printf '#!/bin/sh\nexit 101\n' >"$scratch/usr/sbin/policy-rc.d" # packages start no services
chmod +x "$scratch/usr/sbin/policy-rc.d"
mkdir "$scratch/latido"
git -C "$root" archive HEAD | tar -x -C "$scratch/latido"

commands="cd /latido && export JOBS=$jobs && make run && make test"
if [ "$who" = sudo ]; then
    commands="apt-get -qq update && apt-get -qq install sudo >/dev/null 2>&1 &&
        rm -f /var/lib/apt/lists/*_* && useradd --create-home player && chown -R player /latido &&
        echo 'player ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/player && su - player -c '$commands'"
fi
# shellcheck disable=SC2016
unshare --mount --pid --fork sh -c 'mount -t proc proc "$0/proc" && exec chroot "$0" \
    env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin bash -c "$1"' "$scratch" "$commands"
say "both commands work on Debian $suite with $who"
