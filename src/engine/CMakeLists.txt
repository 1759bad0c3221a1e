hazegen_add_layer(drawing . PRIVATE hazegen_scenes hazegen_reference)
target_compile_definitions(hazegen_drawing PRIVATE HAZEGEN_VERSION="${PROJECT_VERSION}")

hazegen_add_shared_library(hazegen_engine ${PROJECT_SOURCE_DIR}/include/engine
  hazegen_drawing hazegen_config hazegen_core)
add_library(hazegen::engine ALIAS hazegen_engine)
set_target_properties(hazegen_engine PROPERTIES OUTPUT_NAME hazegen-engine EXPORT_NAME engine)
