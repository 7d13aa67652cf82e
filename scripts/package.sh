#!/usr/bin/env bash
# Makes build/latido-VERSION-SYSTEM-MACHINE.tar.gz: the games and the tool, ready to run anywhere.
. "$(dirname "$0")/common.sh"

"$scripts/setup.sh" runtime font maps 3d sdl
build release games

name=latido-$(version)-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
make_scratch
folder=$scratch/$name
quietly cmake --install "$tree" --component bundle --prefix "$folder" --strip
add_archive_texts "$folder"

if [ "$(uname -s)" = Linux ]; then
    cd "$folder"
    headers=$(find . lib -maxdepth 1 -type f -not -name '*.txt' -exec objdump -p {} +)
    glibc=$(echo "$headers" | sed -n 's/.* GLIBC_\([0-9][0-9.]*\)$/\1/p' | sort -V | tail -n 1)
    {
        printf '\nThese programs need glibc %s or later, and these libraries of the system:\n' "$glibc"
        echo "$headers" | awk '$1 == "NEEDED" { print $2 }' | sort -u | while read -r library; do
            [ -e "lib/$library" ] || echo "  $library"
        done
    } >>README.txt
    say "it needs glibc $glibc or later"
fi
tar -czf "$tree/$name.tar.gz" --owner=0 --group=0 -C "$scratch" "$name"
say "made build/$name.tar.gz"
