hazegen_add_tests(clip LIBRARIES hazegen_av hazegen_clip)
