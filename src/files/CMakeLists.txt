add_library(hazegen_clip_headers INTERFACE)
target_include_directories(hazegen_clip_headers INTERFACE ${PROJECT_SOURCE_DIR}/include/clips)
target_link_libraries(hazegen_clip_headers INTERFACE hazegen_engine)

hazegen_add_layer(files . PUBLIC hazegen_clip_headers)
