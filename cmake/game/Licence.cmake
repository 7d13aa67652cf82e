# latido_copy_licence(<file> <folder>)
# Copies the licence of the package that a library, header or font came from into the folder.
function(latido_copy_licence file folder)
    file(MAKE_DIRECTORY ${folder})
    # Latido's own cache keeps them in licenses/, beside lib/.
    cmake_path(GET file PARENT_PATH parent)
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
    message(STATUS "Latido: no licence found for ${file}; add it to a bundle's licenses/ by hand")
endfunction()
