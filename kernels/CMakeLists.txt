# Each layer may use those before it.
set(below hazegen_air hwy::hwy)
foreach(layer simd noise fields flow sampling scenes)
  hazegen_add_layer(${layer} ${layer} PUBLIC ${below})
  set(below hazegen_${layer})

  # The shader notation needs vectors whose size is known, which rules out SVE and RVV. Other
  # targets are left out as near copies of these.
  target_compile_definitions(hazegen_${layer} PRIVATE
    "HWY_DISABLED_TARGETS=~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_EMU128|HWY_SCALAR)")
  target_compile_options(hazegen_${layer} PRIVATE
    -ffp-contract=fast -fno-math-errno -fno-trapping-math)
  # Highway compiles a file once per target by including it in itself.
  if(NOT CMAKE_CXX_FLAGS MATCHES HWY_COMPILE_ONLY_STATIC)
    set_target_properties(hazegen_${layer} PROPERTIES UNITY_BUILD OFF)
  endif()
  # Tracking the scope of every inlined vector makes these files take minutes each to compile.
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
    target_compile_options(hazegen_${layer} PRIVATE -fno-sanitize-address-use-after-scope)
  endif()
endforeach()
target_link_libraries(hazegen_scenes PUBLIC hazegen_art)
set_source_files_properties(noise/lattice.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
