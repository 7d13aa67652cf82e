#!/usr/bin/env bash
# Retunes the platformer's jump, adds a field and redraws a level, all in one life of one run.
# shellcheck source=tests/live/session.sh
. "$(dirname "$0")/session.sh"
copy "$here/../../games/platformer"

# Its own CMakeLists.txt, with stand-ins for what this repository gives it.
cat - CMakeLists.txt >lists.new <<'END'
cmake_minimum_required(VERSION 3.21)
project(platformer C)
find_package(latido REQUIRED)
function(latido_strict target)
endfunction()
function(latido_program name)
    cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
    add_executable(${name} ${ARG_SOURCES})
    target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES})
endfunction()
END
mv lists.new CMakeLists.txt

# A player who taps the space bar, and a word about each jump.
cat >probe.h <<'END'
static void tap(lt_app *app)
{
    static int frames;
    lt_event key = { .control = LT_KEY_SPACE, .value = (float)(++frames / 5 % 2) };
    lt_input_push(lt_app_input(app), &key);
}

static void tell(lt_app *app, const lt_cue *cue)
{
    const world *w = lt_sim_state(lt_app_sim(app));
    if (cue->id == CUE_JUMP)
        printf("jump speed=%d0 floor=%.0f born=%d lives=%d\n", (int)(-w->player.velocity.y / 10),
               cue->at.y, (int)(lt_sim_ticks(lt_app_sim(app)) - w->level_ticks), w->lives);
}
END
edit main.c 's/#include "view.h"/&\n#include "probe.h"/
    s/^    refresh_campaign(.*/&\n    tap(app);/; s/^    show_cue(.*/&\n    tell(app, cue);/'
# However slow the builds are, neither the clock nor an enemy ends that life.
edit assets/meadow.tmx 's/value="120"/value="9999"/; /<object .*gid="43"/d'

configure -DCMAKE_BUILD_TYPE=Debug
start --seed 1
expect_next jump "speed=230 floor=208 "
life=${line##* floor=208 }

edit player.c 's/define JUMP_SPEED .*/define JUMP_SPEED 308.0f/'
expect "^Reloaded at"
expect_next jump "speed=300 floor=208 $life"

edit rules.h 's/^    lt_vec2 velocity;/    int32_t jumps;\n&/'
expect "carried over by name"
edit player.c 's/^    emit(tick, CUE_JUMP.*/&\n    printf("count %d\\n", ++p->jumps);/'
expect_next count "^count 1$"
expect_next jump "speed=300 floor=208 $life"

edit assets/meadow.tmx 's/^1,1,1,1,1,1,1,1,/0,0,0,0,0,0,0,0,/'
expect "^Reloaded .*meadow.tmx"
expect "^jump speed=300 floor=224 .* lives=3"
finish
