# libFuzzer programs for the parsers: scripts/fuzz builds and runs them.
add_custom_target(fuzzers)

# The kernels are linked but never run, and instrumenting them takes many minutes.
get_directory_property(kernels DIRECTORY ${PROJECT_SOURCE_DIR}/kernels BUILDSYSTEM_TARGETS)
foreach(kernel IN LISTS kernels)
  set_property(TARGET ${kernel} APPEND PROPERTY COMPILE_OPTIONS -O0 -g0 -fno-sanitize=all)
endforeach()

function(hazegen_add_fuzzer subject)
  add_executable(${subject}_fuzzer ${subject}_fuzzer.cpp)
  target_link_libraries(${subject}_fuzzer PRIVATE ${ARGN})
  target_link_options(${subject}_fuzzer PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${subject}_fuzzer)
endfunction()

hazegen_add_fuzzer(axis hazegen_sweep)
hazegen_add_fuzzer(container hazegen_read)
hazegen_add_fuzzer(file_pattern hazegen_files)
hazegen_add_fuzzer(keyframes hazegen_core)
hazegen_add_fuzzer(name_template hazegen_sweep)
hazegen_add_fuzzer(png hazegen_av hazegen_still)
hazegen_add_fuzzer(rate hazegen_core)
hazegen_add_fuzzer(size hazegen_core)
