/* All of Latido for a 2D game. Start with app.h and tick.h. Not included here are collide3d.h,
 * live.h, net.h, and tiled.h and aseprite.h, which are a library of their own. */
#ifndef LATIDO_LATIDO_H
#define LATIDO_LATIDO_H

#include <latido/app.h>
#include <latido/assets.h>
#include <latido/audio.h>
#include <latido/base.h>
#include <latido/broadphase.h>
#include <latido/collide.h>
#include <latido/flipbook.h>
#include <latido/gfx.h>
#include <latido/input.h>
#include <latido/io.h>
#include <latido/loop.h>
#include <latido/match.h>
#include <latido/math.h>
#include <latido/motion.h>
#include <latido/mover.h>
#include <latido/pool.h>
#include <latido/save.h>
#include <latido/sim.h>
#include <latido/tick.h>
#include <latido/timeline.h>

#endif
