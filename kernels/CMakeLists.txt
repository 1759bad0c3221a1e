find_package(hwy REQUIRED)

add_library(hazegen_kernels STATIC
  alpha.cpp
  arithmetic.cpp
  bands.cpp
  classic.cpp
  classic_charts.cpp
  classic_shader.cpp
  clouds.cpp
  desert.cpp
  desert/stage.cpp
  eddies.cpp
  fbm.cpp
  field.cpp
  flow.cpp
  holdout.cpp
  hot_air.cpp
  lattice.cpp
  mask.cpp
  mirage.cpp
  noise.cpp
  optics.cpp
  pixels.cpp
  sampler.cpp
  sine.cpp
  source.cpp
  stripes.cpp
  target.cpp
  texture.cpp
  turbulence.cpp
  voronoi.cpp
  warp.cpp)
target_include_directories(hazegen_kernels PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(hazegen_kernels PUBLIC hazegen_core hwy::hwy PRIVATE TBB::tbb)
# The shader notation needs vectors whose size is known, which rules out SVE and RVV. Other targets
# are left out as near copies of these.
target_compile_definitions(hazegen_kernels PRIVATE
  "HWY_DISABLED_TARGETS=~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_EMU128|HWY_SCALAR)")
target_compile_options(hazegen_kernels PRIVATE -ffp-contract=fast -fno-math-errno -fno-trapping-math)
set_source_files_properties(lattice.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
# Highway compiles a file once per target by including it in itself.
if(NOT CMAKE_CXX_FLAGS MATCHES HWY_COMPILE_ONLY_STATIC)
  set_target_properties(hazegen_kernels PROPERTIES UNITY_BUILD OFF)
endif()
# Tracking the scope of every inlined vector makes these files take minutes each to compile.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  target_compile_options(hazegen_kernels PRIVATE -fno-sanitize-address-use-after-scope)
endif()
