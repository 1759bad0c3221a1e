# Builds against an installed hazegen, or with -DHAZEGEN_GIT_URL=URL against its source.
cmake_minimum_required(VERSION 3.25)
project(hazegen_examples LANGUAGES CXX)

if(HAZEGEN_GIT_URL)
  set(HAZEGEN_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")
  include(FetchContent)
  FetchContent_Declare(hazegen GIT_REPOSITORY ${HAZEGEN_GIT_URL} GIT_TAG ${HAZEGEN_GIT_TAG})
  FetchContent_MakeAvailable(hazegen)
elseif(NOT TARGET hazegen::engine)
  find_package(hazegen 0.2 REQUIRED)
endif()

foreach(example host_engine time_engine)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE hazegen::engine)
endforeach()

# A build with HAZEGEN_ENGINE_ONLY has no files or clips.
if(TARGET hazegen::hazegen)
  foreach(example tour time_api)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE hazegen::hazegen)
  endforeach()
endif()
