pkg_check_modules(FFMPEG REQUIRED IMPORTED_TARGET libavcodec libavfilter libavformat libavutil)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate zlib)
pkg_check_modules(COLOUR REQUIRED IMPORTED_TARGET lcms2 zimg)
pkg_check_modules(OPENEXR REQUIRED IMPORTED_TARGET GLOBAL OpenEXR)
# Only their headers: still/libraries.h loads them when they are needed.
pkg_check_modules(STILL REQUIRED libheif libtiff-4>=4.5 vips>=8.14)

hazegen_add_layer(av av PUBLIC hazegen_engine hazegen_files hazegen_picture PkgConfig::FFMPEG
  PRIVATE PkgConfig::DEFLATE)
hazegen_add_layer(colour colour PUBLIC hazegen_engine hazegen_picture
  PRIVATE hazegen_av PkgConfig::COLOUR)
hazegen_add_layer(exr exr PUBLIC hazegen_engine hazegen_picture PRIVATE PkgConfig::OPENEXR)
hazegen_add_layer(still still PUBLIC hazegen_colour
  PRIVATE hazegen_av PkgConfig::OPENEXR ${CMAKE_DL_LIBS})
target_include_directories(hazegen_still SYSTEM PRIVATE ${STILL_INCLUDE_DIRS})
hazegen_add_layer(read read PUBLIC hazegen_files hazegen_colour
  PRIVATE hazegen_av hazegen_exr hazegen_still)
hazegen_add_layer(write write PUBLIC hazegen_files hazegen_colour
  PRIVATE hazegen_av hazegen_exr hazegen_read)
