# libFuzzer programs for the parsers: scripts/fuzz builds and runs them.
foreach(subject axis keyframes name_template rate size)
  add_executable(${subject}_fuzzer ${subject}_fuzzer.cpp)
  target_link_libraries(${subject}_fuzzer PRIVATE hazegen_config)
  target_link_options(${subject}_fuzzer PRIVATE -fsanitize=fuzzer)
endforeach()
