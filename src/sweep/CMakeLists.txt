find_package(nlohmann_json REQUIRED)

include(${PROJECT_SOURCE_DIR}/web/embed.cmake)

hazegen_add_layer(sweep . PUBLIC hazegen_clip nlohmann_json::nlohmann_json)
hazegen_embed_web_page(hazegen_sweep gallery_page.inc gallery.html)
# No pixel passes through here, so compile the heavy headers quickly.
target_compile_options(hazegen_sweep PRIVATE $<$<CONFIG:Release>:-O1>)
