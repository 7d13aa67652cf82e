#!/usr/bin/env bash
# check.sh CMAKE [ARGUMENT...]: what goes into a Linux zip, and what the starter may replace.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=${here%/tests/*} cmake=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
log=$scratch/log
fail() { echo "$*"; cat "$log"; exit 1; }

project="$scratch/Ana's game [jam]"
mkdir -p "$project"/{assets,notices,own}
cd "$project"
cp "$here/CMakeLists.txt" .
echo 'int inner(void) { return 0; }' | cc -shared -fPIC -x c - -o own/libinner.so -Wl,-soname,libinner.so
echo 'int inner(void); int outer(void) { return inner(); }' |
    cc -shared -fPIC -x c - -o own/libouter.so -Wl,-soname,libouter.so -Lown -linner
echo 'int outer(void); int main(void) { return outer(); }' >game.c
write() { echo "$2" >"$1" && touch -d "${3:-2020-01-01}" "$1"; }
write assets/one.txt one
write assets/two.txt two
write assets/canción.txt song

"$@" -S . -B build -DLATIDO="$root" >"$log" 2>&1 || fail "it does not configure"
ship() {
    LC_ALL=C "$cmake" --build build --target zip >"$log" 2>&1 || fail "no zip"
    rm -rf "$scratch"/mock-*
    (cd "$scratch" && LC_ALL=C.UTF-8 "$cmake" -E tar xf "$project"/build/mock-*.zip)
    diff -r assets "$scratch"/mock-*/assets/game || fail "the zip's assets are not the project's"
}

echo "a folder with brackets and a name with an accent are packed"
ship
echo "a library with no known licence is named"
tr -s ' \n' ' ' <"$log" | grep -q 'No licence was found for .*libinner.so' || fail "no warning"
echo "a library finds the one that it needs"
mv own away
env "$scratch"/mock-*/game || fail "the game does not start"
mv away own

echo "a file that is replaced by an older one of the same size is copied"
write assets/canción.txt tune 2010-01-01
ship
echo "so are two of one date and size that change places, and one that takes the other's name"
mv assets/one.txt spare && mv assets/two.txt assets/one.txt && mv spare assets/two.txt
ship
mv assets/two.txt assets/one.txt
ship
echo "so is one whose copy has changed"
echo own >build/assets/game/one.txt
ship
echo "with no change, nothing is copied or recorded"
before=$(stat -c '%i %y' build/game-assets-*.txt build/assets/game/*)
ship
[ "$(stat -c '%i %y' build/game-assets-*.txt build/assets/game/*)" = "$before" ] || fail "something was"

command -v git >/dev/null || exit 0
export GIT_CONFIG_GLOBAL=/dev/null GIT_{AUTHOR,COMMITTER}_NAME=check GIT_{AUTHOR,COMMITTER}_EMAIL=check@localhost
unset LATIDO
for repository in first second; do
    mkdir -p "$scratch/$repository"/{scripts,cmake/game}
    (cd "$scratch/$repository" && echo "echo $repository" >scripts/game.sh && touch cmake/game/Game.cmake &&
        git init --quiet && git add . && git commit --quiet --message "$repository")
done
cp "$root/starter/latido.sh" .
fetch() { LATIDO_GIT=$scratch/$1 bash latido.sh run 2>"$log"; }

echo "a clone that holds no work gives way to another"
[ "$(fetch first) $(fetch second)" = "first second" ] || fail "it did not"
for work in 'echo edit >>scripts/game.sh' 'rm -rf .git' 'echo edit >>scripts/game.sh; git stash --quiet' \
    'git checkout --quiet --detach; git commit --quiet --allow-empty --message mine'; do
    echo "but not after: $work"
    rm -rf .latido
    fetch first >/dev/null
    (cd .latido && eval "$work")
    if fetch second || ! grep -q first .latido/scripts/game.sh; then fail "the work is lost"; fi
done
