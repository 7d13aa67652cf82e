# Configures only if an installed SDL3 can be found (scripts/get-sdl.sh).
cmake_minimum_required(VERSION 3.21)
project(probe LANGUAGES C)
find_package(SDL3 3.2 CONFIG REQUIRED)
