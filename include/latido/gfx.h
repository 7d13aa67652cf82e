/* All of 2D drawing: the frame, shapes, images, text, particles and shaders. */
#ifndef LATIDO_GFX_H
#define LATIDO_GFX_H

#include <latido/camera.h>
#include <latido/draw.h>
#include <latido/frame.h>
#include <latido/particles.h>
#include <latido/shader.h>
#include <latido/sheet.h>
#include <latido/sprite.h>
#include <latido/text.h>

#endif
