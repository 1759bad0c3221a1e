hazegen_add_tests(clip LIBRARIES hazegen_clip)
