find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
include(${PROJECT_SOURCE_DIR}/web/embed.cmake)

# The table of commands and flags, which the man page and the completions are also made from.
set(table_sources commands.cpp help.cpp)
add_library(hazegen_commands STATIC ${table_sources})
hazegen_expose_folder(hazegen_commands PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hazegen_commands PUBLIC hazegen_clip_headers)

# It sees the public headers alone, as any other program does.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM sources ${table_sources})
add_executable(hazegen_program ${sources})
target_link_libraries(hazegen_program PRIVATE
  hazegen::hazegen hazegen_commands CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog
  PkgConfig::httplib)
hazegen_embed_web_files(hazegen_program preview_files.inc
  dom.js player.js transport.js viewer.js theme.css viewer.css preview/*)
set_target_properties(hazegen_program PROPERTIES
  OUTPUT_NAME hazegen RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# No pixel passes through here, so compile the heavy headers side by side, and quickly.
set_source_files_properties(arguments.cpp preview/server.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(hazegen_program PRIVATE $<$<CONFIG:Release>:-O1>)
