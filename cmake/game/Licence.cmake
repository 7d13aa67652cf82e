include(${CMAKE_CURRENT_LIST_DIR}/Glob.cmake)

# latido_copy_licence(<file> <folder>)
# Copies the licence of the package that a library, header or font came from into the folder.
function(latido_copy_licence file folder)
    file(MAKE_DIRECTORY ${folder})
    # Latido's own cache keeps them in licenses/, beside lib/.
    cmake_path(GET file PARENT_PATH parent)
    _latido_glob_literal(parent ${parent})
    file(GLOB cached ${parent}/../licenses/*.txt)
    if(cached)
        file(COPY ${cached} DESTINATION ${folder})
        return()
    endif()

    string(REGEX REPLACE "^/usr/" "/" unmerged ${file}) # dpkg knows some by their older path
    foreach(query "dpkg-query;-S;${file}" "dpkg-query;-S;${unmerged}"
                  "rpm;-qf;--qf;%{NAME};${file}" "pacman;-Qqo;${file}")
        execute_process(COMMAND ${query} OUTPUT_VARIABLE owner RESULT_VARIABLE failed ERROR_QUIET)
        if(NOT failed AND owner MATCHES "^([^:\n]+)")
            set(package ${CMAKE_MATCH_1})
            file(GLOB texts /usr/share/doc/${package}/copyright /usr/share/licenses/${package}/*)
            if(texts)
                execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${texts}
                    OUTPUT_FILE ${folder}/${package}.txt)
                return()
            endif()
        endif()
    endforeach()
    message(WARNING "No licence was found for ${file}. Add it to what you ship, with "
        "install(FILES ... DESTINATION licenses COMPONENT bundle).")
endfunction()

# latido_copy_licences(<folder> <library>...)
# The same for a bundle's shared libraries. Those of Latido and SDL are there already.
function(latido_copy_licences folder)
    foreach(library ${ARGN})
        cmake_path(GET library FILENAME name)
        if(NOT name MATCHES "^(lib)?(latido|SDL3\\.)")
            file(REAL_PATH ${library} library)
            latido_copy_licence(${library} ${folder})
        endif()
    endforeach()
endfunction()
