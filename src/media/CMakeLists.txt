pkg_check_modules(FFMPEG REQUIRED IMPORTED_TARGET
  libavcodec libavfilter libavformat libavutil libswscale)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)

hazegen_add_layer(av av PUBLIC hazegen_files hazegen_picture PkgConfig::FFMPEG PRIVATE PkgConfig::DEFLATE)
hazegen_add_layer(colour colour PUBLIC hazegen_engine hazegen_picture PRIVATE hazegen_av)
hazegen_add_layer(read read PUBLIC hazegen_files hazegen_colour PRIVATE hazegen_av)
hazegen_add_layer(write write PUBLIC hazegen_files hazegen_colour PRIVATE hazegen_av hazegen_read)
