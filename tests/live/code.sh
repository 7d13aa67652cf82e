#!/usr/bin/env bash
# Edits to the rules, the view, the state's type and the data outside it.
# shellcheck source=tests/live/session.sh
. "$(dirname "$0")/session.sh"
copy_probe
configure -DCMAKE_BUILD_TYPE=Release
start --screenshot build/last.png
expect_next state "whole speed=1 first=1"

echo "a static that is only read takes its new value, and those in use keep theirs"
cp -p rules.c rules.first
edit rules.c 's/speed = 1/speed = 2/'
expect "speed=2"
edit main.c 's/"old"/"new"/; s/{ 10 }/{ 11 }/'
expect "^level 11"
expect_next state "whole speed=2 first=1 .* word=new"

echo "the last of some quick saves wins, and so does an older file moved back"
for speed in 3 4 5 6 7; do
    edit rules.c "s/speed = [0-9]/speed = $speed/"
    sleep 0.07
done
expect "speed=7"
mv rules.first rules.c
expect "whole speed=1"

echo "fields are carried by name, and a pointer and padding are named"
edit rules.h 's/int32_t ticks;/char added; const int *pointer; int64_t ticks;/
    s/lt_vec2 at;/int32_t health; &/; s/\[20\]/[30]/'
expect "padding after .added."
expect "pointer, .pointer."
expect "carried over by name"
expect_next state "whole speed=1 first=1 enemy=3.5,4.5"

echo "a build that fails leaves the game running"
edit rules.c 's|/\* rules \*/|oops;|'
expect "rules.c:[0-9]+.*error.*oops"
expect "build failed"
expect_next state whole
edit rules.c 's/oops;/void absent(void); absent();/'
expect "undefined (symbol|reference).*absent"
expect_next state whole
edit rules.c 's/void absent.*//'
expect "^Reloaded"

echo "a saved asset is copied"
echo two >assets/note.txt
expect "note=1"
cmp assets/note.txt build/assets/game/note.txt
[ "$(grep -c '^setup' "$log")" = 1 ] || fail "setup ran again"

echo "user data of a new type is set up again, and the state stays"
edit main.c 's/    int frames;/    char added[4096]; &/'
expect "^cleanup"
expect "^setup"
expect_next state "whole speed=1 first=1 enemy=3.5,4.5"

finish
[[ $(tail -n 1 "$log") == cleanup* ]] || fail "the game did not end in good order"
if grep -q BROKEN "$log"; then fail "something was lost"; fi
