cmake_minimum_required(VERSION 3.25)
project(hazegen VERSION 0.1.0 DESCRIPTION "Heat-haze video on the CPU" LANGUAGES CXX)

option(HAZEGEN_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -Wno-psabi)
# GCC 12 sees overlaps that are not there when strings are joined (its bug 105329).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(TBB REQUIRED)

# A folder is a library that links only the layers below it, and so do its tests: a wrong
# dependency fails to build.
add_subdirectory(src/core)
add_subdirectory(kernels)
add_subdirectory(src/reference)
add_subdirectory(src/config)
add_subdirectory(src/media)
add_subdirectory(src/render)
add_subdirectory(src/clip)
add_subdirectory(src/api)
add_subdirectory(cli)

if(HAZEGEN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
