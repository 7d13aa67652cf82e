#!/usr/bin/env bash
# Another struct passes for the state's type, and a header lies outside the project.
# shellcheck source=tests/live/session.sh
. "$(dirname "$0")/session.sh"
copy_probe
outside="$project outside"
mkdir -p "$outside"
echo '#define SPEED 1' >"$outside/speed.h"
cat >>CMakeLists.txt <<END
add_library(tuning INTERFACE)
target_include_directories(tuning INTERFACE "\$<BUILD_INTERFACE:$outside>")
target_link_libraries(rules PRIVATE tuning)
END
edit rules.c 's/^static int speed = 1;/#include <speed.h>\nstatic int speed = SPEED;/'
cat >>rules.c <<END
struct map { int tiles[1000]; } map;
struct decoy { char bytes[2 * sizeof(world)]; } decoy;
END
configure -DSTATE="STATE;map"
start --seed 1
expect_next state "whole speed=1 first=1"

echo "the headers of a library that has nothing else are watched"
edit "$outside/speed.h" 's/1/2/'
expect "whole speed=2 first=1"

echo "STATE names a type that is not the state's, but ends in an array"
edit rules.h 's/int32_t ticks;//; s/int32_t speed;/& int32_t ticks;/'
expect_next Reloaded "played again"
expect_next state "whole speed=2 first=2"

echo "the state is an array of structs, and another struct has its size"
edit CMakeLists.txt 's/latido_live(.*)/latido_live(game)/'
edit main.c 's/sizeof(world)/2 * &/'
expect "played again"
edit rules.h 's/int32_t speed; int32_t ticks;/int32_t ticks, speed;/'
expect "played again"
expect_next state "whole speed=2 first=2"

finish
if grep -q BROKEN "$log"; then fail "the state was read through the wrong layout"; fi
