# These link the engine's shared library and nothing else of hazegen's.
hazegen_add_tests(engine LIBRARIES hazegen::engine)

# A host that is not linked to the engine loads it through a plug-in, and unloads it.
add_library(engine_plugin MODULE plugin/plugin.cpp)
target_link_libraries(engine_plugin PRIVATE hazegen::engine)
add_executable(engine_plugin_host plugin/host.cpp)
target_link_libraries(engine_plugin_host PRIVATE ${CMAKE_DL_LIBS})
add_test(NAME engine.plugin
  COMMAND engine_plugin_host $<TARGET_FILE:engine_plugin> $<TARGET_FILE:hazegen_engine>)

# For scripts/benchmark.
add_executable(soft_accuracy accuracy/soft_accuracy.cpp)
target_link_libraries(soft_accuracy PRIVATE hazegen::engine)
