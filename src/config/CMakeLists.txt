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

hazegen_add_layer(config . PUBLIC hazegen_core)
target_include_directories(hazegen_config PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# toml++ is used as headers alone, so that the engine needs no library for it.
target_include_directories(hazegen_config SYSTEM PRIVATE
  $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
set_source_files_properties(preset_toml.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
