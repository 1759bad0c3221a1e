# These link the shared library, and so can use only what it exports.
hazegen_add_tests(api LIBRARIES hazegen)
add_dependencies(api_tests hazegen_program)

add_test(NAME api.installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed_test.sh ${PROJECT_BINARY_DIR})
set_tests_properties(api.installed PROPERTIES
  ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")

add_test(NAME api.parameter_docs COMMAND
  diff -u ${PROJECT_SOURCE_DIR}/docs/parameters.md ${PROJECT_BINARY_DIR}/packaging/parameters.md)
