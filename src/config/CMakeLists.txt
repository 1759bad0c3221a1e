find_package(tomlplusplus REQUIRED)

# Compiles the presets in, as rows of {name, text}.
file(GLOB preset_files CONFIGURE_DEPENDS presets/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${preset_files})
set(preset_rows "")
foreach(preset_file IN LISTS preset_files)
  get_filename_component(name ${preset_file} NAME_WE)
  file(READ ${preset_file} text)
  string(APPEND preset_rows "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT built_in_presets.inc CONTENT "@preset_rows@" @ONLY)

add_library(hazegen_config STATIC
  axis.cpp layers.cpp name_template.cpp preset.cpp preset_toml.cpp sweep.cpp)
target_include_directories(hazegen_config PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(hazegen_config PUBLIC hazegen_core PRIVATE tomlplusplus::tomlplusplus)
