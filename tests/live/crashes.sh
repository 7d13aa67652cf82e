#!/usr/bin/env bash
# New code that crashes is shown, and the game waits at the last good tick for the next save.
# shellcheck source=tests/live/session.sh
. "$(dirname "$0")/session.sh"
copy_probe
configure -DCMAKE_C_FLAGS_DEBUG=-fno-sanitize=undefined -DCMAKE_BUILD_TYPE=Debug
start --screenshot build/last.png
expect_next state whole

# put FILE PLACE CODE
put() { edit "$1" "s|^.*/\* $2 \*/|$3 /* $2 */|"; }
line_of() { grep -n "/\* $2 \*/" "$1" | cut -d: -f1; }

# crash FILE PLACE CODE CAUSE FUNCTION
crash() {
    put "$1" "$2" "$3"
    expect "crashed: .*$4"
    expect_next "  in" "in $5, at .*/$1:$(line_of "$1" "$2")$"
    expect "Waiting at tick"
    local tick=${line//[^0-9]/}
    put "$1" "$2" ""
    expect_next Reloaded "at tick $tick "
    expect_next state "whole speed=1 first=1"
}

crash rules.c rules 'w->first_speed = 9; *(volatile int *)16 = 0;' "bad memory access" step
crash rules.c rules 'abort();' abort step
crash main.c draw '__builtin_trap();' trap draw

echo "endless recursion"
put rules.c rules 'step(state, tick); w->speed++;'
expect "crashed: a (bad memory access|stack overflow)"
expect "in step"
expect "Waiting at tick"

echo "an endless loop ends at the next save"
put rules.c rules 'puts("looping"); for (;;) *(volatile int32_t *)\&w->first_speed = 9;'
expect "^looping"
put rules.c rules ""
expect "a loop that does not end"
expect_next state "whole speed=1 first=1"

echo "a crash in main leaves the old build running"
put main.c main '*(volatile int *)16 = 0;'
expect "not loaded: .*crashed"
expect_next "  in" "in main, at .*main.c:$(line_of main.c main)$"
expect_next state whole

echo "a crash in setup waits for one that works"
edit main.c 's/.*volatile int.*//; s/setups++;/& __builtin_trap();/'
expect "in setup"
expect "Waiting at tick"
tick=${line//[^0-9]/}
edit main.c 's/ __builtin_trap();//'
expect "^setup"
expect_next Reloaded "at tick $tick "
expect_next state "whole speed=1 first=1"

echo "the game does not outlive a command that is killed"
kill -KILL "$dev"
until [[ $(tail -n 1 "$log") == cleanup* ]]; do sleep 0.05; done
dev=
if grep -q BROKEN "$log"; then fail "something was lost"; fi
