hazegen_add_tests(kernels LIBRARIES hazegen_scenes)

file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.cpp)
add_executable(check_kernels ${harness_sources})
target_link_libraries(check_kernels PRIVATE hazegen_scenes hazegen_reference hazegen_config)
hazegen_expose_folder(check_kernels PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/harness)
add_test(NAME kernels.against_reference COMMAND check_kernels)
