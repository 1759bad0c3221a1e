add_library(hazegen_render STATIC frame_renderer.cpp)
target_link_libraries(hazegen_render
  PUBLIC hazegen_core PRIVATE hazegen_kernels hazegen_reference TBB::tbb)
