# A user's project, which scripts/check-install.sh builds outside the checkout.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(latido GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
    FetchContent_MakeAvailable(latido)
else()
    find_package(latido 1.0 REQUIRED COMPONENTS ${PARTS})
endif()

foreach(part ${PARTS})
    add_executable(use-${part} ${part}.c)
    target_link_libraries(use-${part} PRIVATE latido::${part})
endforeach()
