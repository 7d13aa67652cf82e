/* Just enough between SDL3 and Dear ImGui for the mouse and the picture, since distributions' Dear
 * ImGui comes with no SDL3 back end built. In your own game, take imgui_impl_sdl3 and
 * imgui_impl_sdlrenderer3 from its sources, and call them from the same places. */
#ifndef IMGUI_EXAMPLE_BACKEND_H
#define IMGUI_EXAMPLE_BACKEND_H

#include <SDL3/SDL.h>
#include <imgui.h>

void backend_start();
void backend_stop();

/* True if the event is for a panel, and so not for the game. */
bool backend_take_event(const SDL_Event *event);
void backend_new_frame(SDL_Window *window);
void backend_render(SDL_Renderer *renderer, const ImDrawData *data);

#endif
