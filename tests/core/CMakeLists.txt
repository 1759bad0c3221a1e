hazegen_add_tests(core SOURCES params_test.cpp picture_test.cpp timeline_test.cpp units_test.cpp)
