# The shader notation needs vectors whose size is known, which rules out SVE and RVV.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  # Every such CPU has NEON, so nothing is picked at run time. Highway's own pick would ask for AES,
  # which no kernel uses and a Raspberry Pi 4 lacks.
  set(simd_targets HWY_COMPILE_ONLY_STATIC
    "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
else()
  # Other targets are left out as near copies of these.
  set(simd_targets
    "HWY_DISABLED_TARGETS=~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_EMU128|HWY_SCALAR)")
endif()

# Each layer may use those before it.
set(below hazegen_air hwy::hwy)
foreach(layer simd noise fields flow sampling scenes)
  hazegen_add_layer(${layer} ${layer} PUBLIC ${below})
  set(below hazegen_${layer})

  target_compile_definitions(hazegen_${layer} PRIVATE ${simd_targets})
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
