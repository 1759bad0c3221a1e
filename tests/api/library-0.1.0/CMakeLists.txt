# Builds against an installed hazegen, or with -DHAZEGEN_GIT_URL=URL against its source.
cmake_minimum_required(VERSION 3.25)
project(hazegen_examples LANGUAGES CXX)

if(HAZEGEN_GIT_URL)
  set(HAZEGEN_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")
  include(FetchContent)
  FetchContent_Declare(hazegen GIT_REPOSITORY ${HAZEGEN_GIT_URL} GIT_TAG ${HAZEGEN_GIT_TAG})
  FetchContent_MakeAvailable(hazegen)
elseif(NOT TARGET hazegen::hazegen)
  find_package(hazegen 0.1 REQUIRED)
endif()

foreach(example tour time_api)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE hazegen::hazegen)
endforeach()
