hazegen_add_tests(media
  SOURCES convert_test.cpp file_pattern_test.cpp interleaved_test.cpp output_files_test.cpp
    output_format_test.cpp
  LIBRARIES hazegen_media)
