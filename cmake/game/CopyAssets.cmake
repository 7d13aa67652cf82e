# cmake -DFROM=<folder> -DTO=<folder> -P CopyAssets.cmake
# Copies the files that have changed, each atomically, so that a running game never reads half of
# one, and removes those that are gone.
cmake_minimum_required(VERSION 3.21)

# A path may hold what a pattern would take for a wildcard.
foreach(folder FROM TO)
    string(REGEX REPLACE "([[*?])" "[\\1]" pattern "${${folder}}")
    file(GLOB_RECURSE in_${folder} FOLLOW_SYMLINKS RELATIVE "${${folder}}" "${pattern}/*")
endforeach()

foreach(name IN LISTS in_TO)
    if(NOT EXISTS "${FROM}/${name}" OR IS_DIRECTORY "${FROM}/${name}")
        file(REMOVE "${TO}/${name}")
    endif()
endforeach()

file(MAKE_DIRECTORY "${TO}")
foreach(name IN LISTS in_FROM)
    if(NOT EXISTS "${FROM}/${name}") # an editor's lock is a link to nothing
        continue()
    elseif(IS_DIRECTORY "${TO}/${name}")
        file(REMOVE_RECURSE "${TO}/${name}")
    elseif(NOT "${FROM}/${name}" IS_NEWER_THAN "${TO}/${name}")
        file(SIZE "${FROM}/${name}" size)
        file(SIZE "${TO}/${name}" copied_size)
        if(size EQUAL copied_size)
            continue()
        endif()
    endif()
    cmake_path(GET name PARENT_PATH parent)
    file(MAKE_DIRECTORY "${TO}/${parent}")
    file(COPY_FILE "${FROM}/${name}" "${TO}.copying")
    file(RENAME "${TO}.copying" "${TO}/${name}")
endforeach()

# For the running game, which goes on copying what is saved.
file(REAL_PATH "${FROM}" source)
file(WRITE "${TO}.source" "${source}/")
