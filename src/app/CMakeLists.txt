if(WIN32)
    set(platform windows)
elseif(EMSCRIPTEN)
    set(platform web)
else()
    set(platform posix)
endif()

target_sources(latido PRIVATE
    run.c platform_${platform}.c flags.c options.c lifetime.c settings.c frame.c play.c match.c picture.c reports.c
    events.c looks.c fields.c
    display/display.c display/renderer_2d.c display/bare.c
    display/opengl.c display/lost_$<IF:$<PLATFORM_ID:Emscripten>,web,native>.c
    devices/devices.c devices/mouse_lock.c devices/pads.c devices/control_names.c devices/x11.c
    online/online.c online/identity.c online/save_guard.c online/screen.c
    debug/ghosts.c debug/keys.c debug/overlay.c debug/notice.c debug/tree.c)
add_subdirectory(live)
