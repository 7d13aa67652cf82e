# cmake -DFROM=<folder> -DTO=<folder> -DRECORD=<file> -P CopyAssets.cmake
# Copies the files that have changed, each atomically, so that a running game never reads half of
# one, and removes those that are gone. RECORD is rewritten only if something has changed.
#
# A file that is moved in or unpacked keeps its old date, so "not newer than its copy" proves
# nothing. RECORD lists the pairs that are known to be equal, and any other pair is compared.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/Glob.cmake)

foreach(folder FROM TO)
    _latido_glob_literal(pattern "${${folder}}")
    file(GLOB_RECURSE in_${folder} FOLLOW_SYMLINKS RELATIVE "${${folder}}" "${pattern}/*")
endforeach()

set(recorded "")
set(changed TRUE)
if(EXISTS "${RECORD}")
    file(READ "${RECORD}" recorded)
    set(changed FALSE)
endif()
foreach(pair IN LISTS recorded)
    set(equal_${pair} TRUE)
endforeach()

foreach(name IN LISTS in_FROM)
    file(TIMESTAMP "${FROM}/${name}" time "%s.%f" UTC)
    if(time)
        file(SIZE "${FROM}/${name}" size)
        set("stamp_${name}" ${time}/${size})
        string(APPEND count_${time}/${size} I)
    elseif(NOT IS_SYMLINK "${FROM}/${name}") # an editor's lock is a link to nothing
        message(WARNING "Cannot copy ${FROM}/${name}. No name may hold ; or an unmatched [ or ].")
    endif()
endforeach()

foreach(name IN LISTS in_TO)
    if(NOT DEFINED "stamp_${name}")
        file(REMOVE "${TO}/${name}")
        set(changed TRUE)
    endif()
endforeach()

function(copy_if_different source copy)
    if(IS_DIRECTORY "${copy}")
        file(REMOVE_RECURSE "${copy}")
    elseif(NOT "${source}" IS_NEWER_THAN "${copy}")
        file(MD5 "${source}" wanted)
        file(MD5 "${copy}" held)
        if(wanted STREQUAL held)
            return()
        endif()
    endif()
    cmake_path(GET copy PARENT_PATH parent)
    file(MAKE_DIRECTORY "${parent}")
    file(COPY_FILE "${source}" "${TO}.copying")
    file(RENAME "${TO}.copying" "${copy}")
    set(changed TRUE PARENT_SCOPE)
endfunction()

macro(name_pair)
    file(TIMESTAMP "${TO}/${name}" time "%s.%f" UTC)
    string(MD5 pair "${name} ${stamp_${name}} ${time}")
endmacro()

file(MAKE_DIRECTORY "${TO}")
set(pairs "")
foreach(name IN LISTS in_FROM)
    if(NOT DEFINED "stamp_${name}")
        continue()
    endif()
    name_pair()
    if(NOT equal_${pair} OR "${FROM}/${name}" IS_NEWER_THAN "${TO}/${name}")
        copy_if_different("${FROM}/${name}" "${TO}/${name}")
        name_pair()
    endif()
    # Two files of one date and size could take each other's place unseen.
    if("${count_${stamp_${name}}}" STREQUAL I)
        string(APPEND pairs "${pair};")
    endif()
endforeach()

if(changed OR NOT pairs STREQUAL recorded)
    file(WRITE "${RECORD}" "${pairs}")
endif()

# For the running game, which goes on copying what is saved.
file(REAL_PATH "${FROM}" source)
file(WRITE "${TO}.source" "${source}/")
