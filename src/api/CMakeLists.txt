hazegen_add_layer(api . PUBLIC hazegen_clip)

hazegen_add_shared_library(hazegen ${PROJECT_SOURCE_DIR}/include/clips
  hazegen_api hazegen_sweep hazegen_clip)
add_library(hazegen::hazegen ALIAS hazegen)
target_link_libraries(hazegen PUBLIC hazegen_engine)
