# Objects, so that the program and the shared library take the same ones.
add_library(hazegen_api OBJECT
  hazegen.cpp image_layout.cpp renderer.cpp settings.cpp text_file.cpp)
target_compile_definitions(hazegen_api PRIVATE HAZEGEN_VERSION="${PROJECT_VERSION}")
target_link_libraries(hazegen_api PUBLIC hazegen_clip hazegen_config hazegen_media hazegen_render TBB::tbb)

add_library(hazegen SHARED)
add_library(hazegen::hazegen ALIAS hazegen)
file(GLOB public_headers CONFIGURE_DEPENDS ../include/hazegen/*.h)
target_sources(hazegen PUBLIC
  FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR}/src/include FILES ${public_headers})
target_compile_features(hazegen PUBLIC cxx_std_20)
target_link_libraries(hazegen PRIVATE hazegen_api)
target_link_options(hazegen PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--exclude-libs=ALL)
# Before 1.0, each minor version may change the interface.
set_target_properties(hazegen PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
