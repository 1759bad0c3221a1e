pkg_check_modules(FFMPEG REQUIRED IMPORTED_TARGET libavcodec libavfilter libavformat libavutil)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate zlib)
pkg_check_modules(COLOUR REQUIRED IMPORTED_TARGET lcms2 zimg)
pkg_check_modules(OPENEXR REQUIRED IMPORTED_TARGET GLOBAL OpenEXR)
# Only their headers: still/libraries.h loads them when they are needed.
pkg_check_modules(STILL REQUIRED libheif libtiff-4>=4.5 vips>=8.14)

hazegen_add_layer(av av PUBLIC hazegen_engine hazegen_files hazegen_picture PkgConfig::FFMPEG
  PRIVATE PkgConfig::DEFLATE)
hazegen_add_layer(colour colour PUBLIC hazegen_engine hazegen_picture
  PRIVATE hazegen_av PkgConfig::COLOUR hwy::hwy)
# HDR is tone-mapped in the kernels' shader notation, which takes their headers and their flags.
foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
  set_property(TARGET hazegen_colour APPEND PROPERTY ${property}
    $<TARGET_PROPERTY:hazegen_sampling,${property}>)
endforeach()
set_source_files_properties(colour/hdr_rows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
hazegen_add_layer(exr exr PUBLIC hazegen_engine hazegen_picture
  PRIVATE PkgConfig::DEFLATE PkgConfig::OPENEXR)
hazegen_add_layer(still still PUBLIC hazegen_colour
  PRIVATE hazegen_av PkgConfig::OPENEXR ${CMAKE_DL_LIBS})
target_include_directories(hazegen_still SYSTEM PRIVATE ${STILL_INCLUDE_DIRS})
hazegen_add_layer(read read PUBLIC hazegen_files hazegen_colour
  PRIVATE hazegen_av hazegen_exr hazegen_still)
hazegen_add_layer(write write PUBLIC hazegen_files hazegen_colour
  PRIVATE hazegen_av hazegen_exr hazegen_read)
