find_package(doctest REQUIRED)

add_library(hazegen_test_support STATIC support/main.cpp support/process.cpp support/scratch.cpp)
target_compile_definitions(hazegen_test_support PRIVATE HAZEGEN_PROGRAM_DIR="${PROJECT_BINARY_DIR}")
hazegen_expose_folder(hazegen_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hazegen_test_support PUBLIC doctest::doctest hazegen_engine_headers)
target_compile_definitions(hazegen_test_support PUBLIC
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS HAZEGEN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program of the files in a folder, and one CTest test per *_test.cpp file.
function(hazegen_add_tests layer)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES")
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  add_executable(${layer}_tests ${sources})
  target_link_libraries(${layer}_tests PRIVATE hazegen_test_support ${arg_LIBRARIES})
  # Compiling the tests takes longer than running them.
  target_compile_options(${layer}_tests PRIVATE -O1)
  list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
  set(seconds 600)
  if(CMAKE_CROSSCOMPILING_EMULATOR)
    set(seconds 3000)
  endif()
  foreach(source IN LISTS sources)
    string(REGEX REPLACE "_test\\.cpp$" "" subject ${source})
    add_test(NAME ${layer}.${subject} COMMAND ${layer}_tests --source-file=*/${source})
    set_tests_properties(${layer}.${subject} PROPERTIES
      FAIL_REGULAR_EXPRESSION "test cases: +0 " TIMEOUT ${seconds})
  endforeach()
endfunction()

set(layers core kernels config render engine)
if(NOT HAZEGEN_ENGINE_ONLY)
  file(GLOB layers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  list(TRANSFORM layers REPLACE /CMakeLists.txt "")
  list(REMOVE_ITEM layers fuzz)
endif()
foreach(layer IN LISTS layers)
  add_subdirectory(${layer})
endforeach()
