# The target `latido` is the library, so the tool's target has another name.
add_subdirectory(shared)
latido_program(latido_tool SOURCES commands.c LIBRARIES latido_tool_shared)
set_target_properties(latido_tool PROPERTIES OUTPUT_NAME latido)
if(WIN32)
    target_sources(latido_tool PRIVATE main_windows.c)
    target_link_libraries(latido_tool PRIVATE shell32)
else()
    target_sources(latido_tool PRIVATE main_posix.c)
endif()

# A command is a folder whose CMakeLists.txt calls one of these two.
#
# latido_command(<name> SOURCES ... LIBRARIES ...): the sources define `const tool_command
# <name>_command`. They become the static library latido_tool_<name>, which tests can link.
function(latido_command name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
    add_library(latido_tool_${name} STATIC ${ARG_SOURCES})
    latido_strict(latido_tool_${name})
    target_link_libraries(latido_tool_${name} PUBLIC latido_tool_shared ${ARG_LIBRARIES})
    target_link_libraries(latido_tool PRIVATE latido_tool_${name})
    set_property(TARGET latido_tool APPEND_STRING PROPERTY COMMAND_LIST "BUILT(${name})\n")
endfunction()

# latido_command_needs(<name> <what>): running it says "<name> needs <what>, which this build lacks".
function(latido_command_needs name what)
    set_property(TARGET latido_tool APPEND_STRING PROPERTY COMMAND_LIST "LACKING(${name}, \"${what}\")\n")
endfunction()

_latido_glob_literal(here ${CMAKE_CURRENT_SOURCE_DIR})
file(GLOB lists CONFIGURE_DEPENDS ${here}/*/CMakeLists.txt)
list(FILTER lists EXCLUDE REGEX "/shared/CMakeLists.txt$")
foreach(list ${lists})
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

get_target_property(command_list latido_tool COMMAND_LIST)
file(CONFIGURE OUTPUT command_list.inc CONTENT "${command_list}" @ONLY)
target_include_directories(latido_tool PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
