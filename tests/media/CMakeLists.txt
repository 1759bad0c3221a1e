hazegen_add_tests(media LIBRARIES hazegen_write hazegen_read hazegen_av hazegen_exr PkgConfig::OPENEXR)
