target_sources(latido_core PRIVATE
    batch.c beat.c latency.c loop.c pacer.c schedule.c settings.c stats.c timer.c timestep.c watchdog.c
    $<IF:$<PLATFORM_ID:Windows>,${CMAKE_CURRENT_SOURCE_DIR}/clock_windows.c,${CMAKE_CURRENT_SOURCE_DIR}/clock_posix.c>)

if(WIN32)
    target_sources(latido_core PRIVATE priority_windows.c)
elseif(APPLE)
    target_sources(latido_core PRIVATE priority_apple.c)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_sources(latido_core PRIVATE priority_linux.c)
else()
    target_sources(latido_core PRIVATE priority_none.c)
endif()
