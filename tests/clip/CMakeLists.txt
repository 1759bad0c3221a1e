hazegen_add_tests(clip
  SOURCES studio.cpp colour_test.cpp damage_test.cpp ground_truth_test.cpp input_test.cpp
    matte_test.cpp output_test.cpp picture_file_test.cpp pipeline_test.cpp safety_test.cpp sound_test.cpp timing_test.cpp
  LIBRARIES hazegen_clip)
