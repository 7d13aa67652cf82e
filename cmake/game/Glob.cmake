# _latido_glob_literal(<variable> <path>)
# A path may hold what file(GLOB) would take for a wildcard, as "Coins [jam]" does.
function(_latido_glob_literal variable path)
    string(REGEX REPLACE "([[*?])" "[\\1]" path "${path}")
    set(${variable} "${path}" PARENT_SCOPE)
endfunction()
