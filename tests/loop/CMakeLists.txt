foreach(name stepping overload waiting vsync smoothness stats settings captures)
    latido_test(loop-${name} SOURCES ${name}.c machine.c)
endforeach()
