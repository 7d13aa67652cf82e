#!/usr/bin/env bash
# With no name for the state's type, a state that has changed is made again from the run's input.
# shellcheck source=tests/live/session.sh
. "$(dirname "$0")/session.sh"
copy_probe
configure -DSTATE=
edit rules.c 's/speed = 1/speed = /'
start --seed 1
expect "build failed"
edit rules.c 's/speed = ;/speed = 1;/; s|/\* rules \*/|void absent(void); absent();|'
expect "undefined (symbol|reference).*absent"
edit rules.c 's|void absent.*|/* rules */|'
expect_next state "whole speed=1 first=1"

edit rules.c 's/speed = 1/speed = 2/'
expect "whole speed=2 first=1"

echo "a change of size"
edit rules.h 's/int32_t ticks;/int32_t added, ticks;/'
expect "played again"
expect_next state "whole speed=2 first=2 enemy=3.5,4.5"

echo "fields that move within the same size"
edit rules.h 's/added, ticks/ticks, added/'
expect_next Reloaded "played again"
expect_next state "whole speed=2 first=2"

echo "a crash while playing again leaves the state unread"
edit rules.c 's|/\* rules \*/|abort();|'
expect "Waiting at tick"
edit rules.h 's/ticks, added/more, added, ticks/'
expect "Waiting at tick"
edit rules.c 's/abort();//'
expect_next Reloaded "played again"
expect_next state "whole speed=2 first=2"

finish
if grep -q BROKEN "$log"; then fail "the state was read through the wrong layout"; fi
