#include "app/display/display.h"

#include <emscripten/html5_webgl.h>

bool lti_context_is_lost(void)
{
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_get_current_context();
    return context && emscripten_is_webgl_context_lost(context);
}
