/* The sliders. They show what the state holds, and reach the rules only as messages. */
#include "backend.h"
#include "game.h"

bool panel_setup(lt_app *app, void *)
{
    if (!lt_app_window(app)) /* a headless replay needs no panel: it has the messages */
        return true;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    backend_start();
    return true;
}

bool panel_event(lt_app *, void *, const SDL_Event *event)
{
    return ImGui::GetCurrentContext() && backend_take_event(event);
}

static void send(lt_sim *sim, int32_t id, const void *data, size_t size)
{
    lt_message message = {};
    message.id = id;
    message.data = data;
    message.size = size;
    if (!lt_sim_send(sim, &message))
        lt_log(LT_LOG_WARNING, "%s", lt_error());
}

void panel_frame(lt_app *app, void *user)
{
    if (!ImGui::GetCurrentContext())
        return;
    panel *p = static_cast<panel *>(user);
    lt_sim *sim = lt_app_sim(app);
    /* Until a tick has taken a change, as in a pause, the state still has the old value. */
    bool is_waiting = p->sent_at == lt_sim_ticks(sim);
    if (!p->is_unsent && !is_waiting)
        p->shown = static_cast<const world *>(lt_sim_state(sim))->tuning;

    backend_new_frame(lt_app_window(app));
    ImGui::NewFrame();
    ImGui::SetNextWindowPos(ImVec2(20, 20), ImGuiCond_Once);
    ImGui::SetNextWindowSize(ImVec2(320, 130), ImGuiCond_Once);
    ImGui::Begin("Tuning");
    p->is_unsent |= ImGui::SliderFloat("gravity", &p->shown.gravity, -1000, 2000, "%.0f");
    p->is_unsent |= ImGui::SliderFloat("wind", &p->shown.wind, -1000, 1000, "%.0f");
    p->is_unsent |= ImGui::SliderFloat("bounce", &p->shown.bounce, 0, 1, "%.2f");
    if (ImGui::Button("Throw"))
        send(sim, MESSAGE_THROW, nullptr, 0);
    ImGui::End();
    ImGui::Render();

    if (p->is_unsent && !is_waiting) { /* one a tick, however many frames that has */
        send(sim, MESSAGE_TUNE, &p->shown, sizeof p->shown);
        p->sent_at = lt_sim_ticks(sim);
        p->is_unsent = false;
    }
}

void panel_draw(lt_frame *frame)
{
    ImDrawData *data = ImGui::GetCurrentContext() ? ImGui::GetDrawData() : nullptr;
    SDL_Renderer *renderer = data ? lt_frame_renderer(frame) : nullptr;
    if (renderer)
        backend_render(renderer, data);
}

void panel_cleanup(lt_app *, void *)
{
    if (!ImGui::GetCurrentContext())
        return;
    backend_stop();
    ImGui::DestroyContext();
}
