find_package(doctest REQUIRED)

add_library(hazegen_test_support STATIC support/main.cpp support/process.cpp support/scratch.cpp)
target_compile_definitions(hazegen_test_support PRIVATE HAZEGEN_PROGRAM_DIR="${PROJECT_BINARY_DIR}")
target_include_directories(hazegen_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(hazegen_test_support PUBLIC doctest::doctest hazegen_core)
target_compile_definitions(hazegen_test_support PUBLIC
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS HAZEGEN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program per layer, and one CTest test per file in it.
function(hazegen_add_tests layer)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${layer}_tests ${arg_SOURCES})
  target_link_libraries(${layer}_tests PRIVATE hazegen_test_support ${arg_LIBRARIES})
  # Compiling the tests takes longer than running them.
  target_compile_options(${layer}_tests PRIVATE -O1)
  list(FILTER arg_SOURCES INCLUDE REGEX "_test\\.cpp$")
  foreach(source IN LISTS arg_SOURCES)
    string(REGEX REPLACE "_test\\.cpp$" "" subject ${source})
    add_test(NAME ${layer}.${subject} COMMAND ${layer}_tests --source-file=*/${source})
    set_tests_properties(${layer}.${subject} PROPERTIES
      FAIL_REGULAR_EXPRESSION "test cases: +0 " TIMEOUT 600)
  endforeach()
endfunction()

set(layers core kernels config render)
if(NOT HAZEGEN_KERNELS_ONLY)
  list(APPEND layers media clip api cli)
endif()
foreach(layer IN LISTS layers)
  add_subdirectory(${layer})
endforeach()
