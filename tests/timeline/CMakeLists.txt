foreach(name corrections messages editing)
    latido_test(timeline-${name} SOURCES ${name}.c)
endforeach()
