#!/usr/bin/env bash
# The game's own program: it knows its fields' names, and holds nothing of the host.
# shellcheck source=tests/live/session.sh
. "$(dirname "$0")/session.sh"
build() { "${configure[0]}" --build build >>"$log" 2>&1; }
holds() { grep -qF -- "$1" "$log" || fail "the output lacks: $1"; }

copy_probe
edit rules.h 's/int32_t ticks;/bool flag; &/'
edit rules.c 's|/\* rules \*/|static int runs; w->enemies[17].at.x = runs++ ? 3.25f : 3.5f;|'
configure -DCMAKE_BUILD_TYPE=Release
build || fail build
holds "rules.h:7: warning: the state has 3 bytes of padding after \`flag\`"
if build/game --headless --ticks 5 --check-sync >>"$log" 2>&1; then fail "the rules passed"; fi
holds "enemies[17].at.x: 3.5 against 3.25"

echo "none of it is shipped"
"${configure[0]}" --install build --component bundle --prefix bundle >>"$log"
[ -x bundle/game ] || fail "no bundle"
[ -z "$(find bundle -name '*.layout' -o -name '*.source' -o -name '*live*')" ] || fail "files shipped"
if grep -qa 'Reloaded at tick' bundle/game; then fail "the host was shipped"; fi

echo "touching an asset copies it alone, and a removed one goes"
inode() { stat -c %i "build/assets/game/$1"; }
note=$(inode note.txt) other=$(inode other.txt)
touch assets/note.txt
build
[ "$(inode note.txt)" != "$note" ] || fail "note.txt was not renamed into place"
[ "$(inode other.txt)" = "$other" ] || fail "other.txt was copied too"
rm assets/other.txt
build
[ ! -e build/assets/game/other.txt ] || fail "other.txt stayed"

echo "a program that is stripped as it is linked still builds"
configure -DCMAKE_EXE_LINKER_FLAGS_RELEASE=-s
build || fail build
[ ! -e build/game.layout ] || fail "the old layout stayed"

echo "mistakes are named"
configure -DCMAKE_EXE_LINKER_FLAGS_RELEASE= -DSTATE="STATE;wrold"
if build; then fail "a misspelt type passed"; fi
holds "\`wrold\`, but the game uses no such type"
if "$latido" dev assets >>"$log" 2>&1; then fail "a folder that is no build passed"; fi
holds "assets is not a build folder"
