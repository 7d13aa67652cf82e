# cmake -DNM=<nm> -DMODULE=<file> -DSCRIPT=<file> -P LiveNeeds.cmake
# Writes a linker script that makes the host take from static libraries what the module calls.
execute_process(COMMAND ${NM} --dynamic --undefined-only --portability ${MODULE}
    OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[A-Za-z0-9_.$@]+ U" symbols "${symbols}")
list(FILTER symbols EXCLUDE REGEX @) # those with a version are a shared library's
list(TRANSFORM symbols REPLACE " U$" "")
list(JOIN symbols " " symbols)
file(WRITE ${SCRIPT} "EXTERN(main ${symbols})\n")
