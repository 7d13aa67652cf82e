if(WIN32)
    set(platform windows)
elseif(EMSCRIPTEN)
    set(platform web)
else()
    set(platform posix)
endif()

target_sources(latido PRIVATE
    run.c platform_${platform}.c flags.c options.c lifetime.c settings.c frame.c picture.c reports.c
    display.c display_2d.c display_bare.c
    display_opengl.c display_opengl_layer.c display_opengl_state.c
    events.c mouse_lock.c pads.c control_names.c debug_keys.c overlay.c)
