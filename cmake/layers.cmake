# hazegen_add_layer(NAME FOLDER [PUBLIC targets...] [PRIVATE targets...])
#
# Makes the library hazegen_NAME of every .cpp file in FOLDER and below. Its headers are included by
# their path, less any leading src/, and only by targets that link it: the include path is a folder
# that holds a link to this one and nothing else, so a wrong include fails to compile.
function(hazegen_add_layer name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "PUBLIC;PRIVATE")
  get_filename_component(folder ${folder} ABSOLUTE)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(hazegen_${name} STATIC ${sources})
  target_link_libraries(hazegen_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  hazegen_expose_folder(hazegen_${name} PUBLIC ${folder})
endfunction()

# Lets a target include the headers of one folder.
function(hazegen_expose_folder target scope folder)
  file(RELATIVE_PATH prefix ${PROJECT_SOURCE_DIR} ${folder})
  string(REGEX REPLACE "^src/" "" prefix ${prefix})
  set(root ${PROJECT_BINARY_DIR}/layers/${target})
  get_filename_component(parent ${root}/${prefix} DIRECTORY)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${folder} ${root}/${prefix} SYMBOLIC)
  target_include_directories(${target} ${scope} ${root})
endfunction()

# hazegen_add_shared_library(NAME HEADERS_FOLDER LAYERS...)
#
# A library for users. It holds all of the code of these layers, and exports what the public headers
# in the folder mark.
function(hazegen_add_shared_library name headers_folder)
  add_library(${name} SHARED)
  file(GLOB headers CONFIGURE_DEPENDS ${headers_folder}/hazegen/*)
  target_sources(${name} PUBLIC FILE_SET HEADERS BASE_DIRS ${headers_folder} FILES ${headers})
  foreach(layer IN LISTS ARGN)
    target_sources(${name} PRIVATE $<TARGET_OBJECTS:${layer}>)
  endforeach()
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_compile_features(${name} PUBLIC cxx_std_20)
  target_link_options(${name} PRIVATE
    LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map LINKER:--exclude-libs=ALL)
  # Before 1.0, each minor version may change the binary interface.
  set_target_properties(${name} PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    INSTALL_RPATH $ORIGIN)
endfunction()
