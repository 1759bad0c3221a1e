find_package(nlohmann_json REQUIRED)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS gallery.html)
file(READ gallery.html gallery_page)
file(CONFIGURE OUTPUT gallery_page.inc CONTENT "R\"html(@gallery_page@)html\"" @ONLY)

hazegen_add_layer(sweep . PUBLIC hazegen_clip nlohmann_json::nlohmann_json)
target_include_directories(hazegen_sweep PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# No pixel passes through here, so compile the heavy headers quickly.
target_compile_options(hazegen_sweep PRIVATE $<$<CONFIG:Release>:-O1>)
