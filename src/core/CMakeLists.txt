add_library(hazegen_engine_headers INTERFACE)
target_include_directories(hazegen_engine_headers INTERFACE ${PROJECT_SOURCE_DIR}/include/engine)
target_link_libraries(hazegen_engine_headers INTERFACE Threads::Threads)

hazegen_add_layer(core . PUBLIC hazegen_engine_headers)
