# bindings/python says which builds have the package.
if(NOT TARGET hazegen_python)
  return()
endif()
find_package(Python REQUIRED COMPONENTS Interpreter)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.py)
foreach(source IN LISTS sources)
  string(REGEX REPLACE "_test\\.py$" "" subject ${source})
  add_test(NAME python.${subject}
    COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/${source})
  set_tests_properties(python.${subject} PROPERTIES TIMEOUT 600 ENVIRONMENT_MODIFICATION
    "PYTHONPATH=set:${PROJECT_BINARY_DIR}/python;PATH=path_list_prepend:${PROJECT_BINARY_DIR}")
endforeach()

# For scripts/benchmark.
add_library(time_apply MODULE time_apply.cpp)
target_link_libraries(time_apply PRIVATE hazegen::engine)
