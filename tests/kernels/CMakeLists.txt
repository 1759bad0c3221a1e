hazegen_add_tests(kernels SOURCES hot_air_test.cpp lattice_test.cpp sampler_test.cpp LIBRARIES hazegen_kernels)
