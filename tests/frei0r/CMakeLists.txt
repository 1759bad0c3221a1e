if(NOT TARGET hazegen_frei0r)
  message(FATAL_ERROR "The tests need frei0r.h; run scripts/install-packages test")
endif()

# hosts/ffmpeg and hosts/melt are the real programs, set to find the plug-in in this build. A
# sanitizer's library must be the first that a process loads, with the C++ one that it hooks.
set(preload "")
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=(a|t)(ddress|hread)")
  foreach(library lib${CMAKE_MATCH_1}san.so libstdc++.so)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${library}
      OUTPUT_VARIABLE file OUTPUT_STRIP_TRAILING_WHITESPACE)
    string(APPEND preload " ${file}")
  endforeach()
endif()
foreach(host ffmpeg melt)
  find_program(HAZEGEN_HOST_${host} ${host} REQUIRED)
  set(program ${HAZEGEN_HOST_${host}})
  configure_file(host.in ${PROJECT_BINARY_DIR}/hosts/${host} @ONLY)
endforeach()

hazegen_add_tests(frei0r LIBRARIES hazegen::engine ${CMAKE_DL_LIBS})
target_include_directories(frei0r_tests SYSTEM PRIVATE ${FREI0R_INCLUDE_DIR})
target_compile_definitions(frei0r_tests PRIVATE HAZEGEN_BUILD_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(frei0r_tests hazegen_frei0r hazegen_program)
# It runs the examples in docs/editors.md.
add_dependencies(cli_tests hazegen_frei0r)
