#include "backend.h"

#include <vector>

namespace
{
struct backend {
    SDL_Texture *font = nullptr;
    Uint64 last_frame_ns = 0;
    bool held = false, clicked = false; /* a click may begin and end within one frame */
    std::vector<SDL_FColor> colors;
};

backend &the_backend()
{
    return *static_cast<backend *>(ImGui::GetIO().BackendPlatformUserData);
}

SDL_Texture *make_font(SDL_Renderer *renderer)
{
    unsigned char *pixels = nullptr;
    int width = 0, height = 0;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    SDL_Texture *font = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                          SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(font, nullptr, pixels, 4 * width);
    SDL_SetTextureBlendMode(font, SDL_BLENDMODE_BLEND);
    return font;
}

void render_list(SDL_Renderer *renderer, const ImDrawList &list)
{
    backend &b = the_backend();
    b.colors.clear();
    for (const ImDrawVert &vertex : list.VtxBuffer) {
        ImVec4 color = ImGui::ColorConvertU32ToFloat4(vertex.col);
        b.colors.push_back({ color.x, color.y, color.z, color.w });
    }
    const ImDrawVert *vertices = list.VtxBuffer.Data;
    for (const ImDrawCmd &command : list.CmdBuffer) {
        const ImVec4 &box = command.ClipRect;
        SDL_Rect clip = { int(box.x), int(box.y), int(box.z - box.x), int(box.w - box.y) };
        if (command.ElemCount == 0 || SDL_RectEmpty(&clip))
            continue;
        SDL_SetRenderClipRect(renderer, &clip);
        SDL_RenderGeometryRaw(renderer, b.font, &vertices->pos.x, sizeof *vertices, b.colors.data(),
                              sizeof(SDL_FColor), &vertices->uv.x, sizeof *vertices,
                              list.VtxBuffer.Size, list.IdxBuffer.Data + command.IdxOffset,
                              int(command.ElemCount), sizeof(ImDrawIdx));
    }
}
} // namespace

void backend_start()
{
    ImGui::GetIO().BackendPlatformUserData = new backend;
    ImGui::GetIO().Fonts->Build();
}

void backend_stop()
{
    SDL_DestroyTexture(the_backend().font);
    delete &the_backend();
    ImGui::GetIO().BackendPlatformUserData = nullptr;
}

bool backend_take_event(const SDL_Event *event)
{
    ImGuiIO &io = ImGui::GetIO();
    backend &b = the_backend();
    switch (event->type) {
    case SDL_EVENT_MOUSE_MOTION:
        io.MousePos = ImVec2(event->motion.x, event->motion.y);
        return false;
    case SDL_EVENT_MOUSE_WHEEL:
        io.MouseWheel += event->wheel.y;
        return io.WantCaptureMouse;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        if (event->button.button == SDL_BUTTON_LEFT) {
            b.held = event->button.down;
            b.clicked |= b.held;
        }
        return io.WantCaptureMouse;
    default:
        return false;
    }
}

void backend_new_frame(SDL_Window *window)
{
    ImGuiIO &io = ImGui::GetIO();
    backend &b = the_backend();
    int width = 0, height = 0;
    SDL_GetWindowSize(window, &width, &height);
    io.DisplaySize = ImVec2(float(width), float(height));
    float density = SDL_GetWindowPixelDensity(window);
    io.DisplayFramebufferScale = ImVec2(density, density);

    Uint64 now_ns = SDL_GetTicksNS();
    io.DeltaTime = float(now_ns - b.last_frame_ns + 1) / SDL_NS_PER_SECOND;
    b.last_frame_ns = now_ns;
    io.MouseDown[0] = b.held || b.clicked;
    b.clicked = false;
}

void backend_render(SDL_Renderer *renderer, const ImDrawData *data)
{
    backend &b = the_backend();
    if (!b.font)
        b.font = make_font(renderer);
    SDL_SetRenderScale(renderer, data->FramebufferScale.x, data->FramebufferScale.y);
    for (int i = 0; i < data->CmdListsCount; i++)
        render_list(renderer, *data->CmdLists[i]);
    SDL_SetRenderClipRect(renderer, nullptr);
    SDL_SetRenderScale(renderer, 1, 1);
}
