add_library(hazegen_reference STATIC
  classic.cpp
  desert.cpp
  desert/stage.cpp
  fbm.cpp
  flow.cpp
  mask.cpp
  mirage.cpp
  noise.cpp
  pixels.cpp
  reference.cpp
  sine.cpp
  sky.cpp
  stripes.cpp
  turbulence.cpp
  voronoi.cpp
  warp.cpp)
target_link_libraries(hazegen_reference PUBLIC hazegen_core)
# The lattice hash is defined without fused multiply-adds.
target_compile_options(hazegen_reference PRIVATE -ffp-contract=off)
