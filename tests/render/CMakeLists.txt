hazegen_add_tests(render
  SOURCES
    rendering.cpp
    agreement_test.cpp
    desert_test.cpp
    determinism_test.cpp
    golden_test.cpp
    loop_test.cpp
    mirage_test.cpp
    optics_test.cpp
    turbulence_test.cpp
    tutorial_test.cpp
  LIBRARIES hazegen_render hazegen_config TBB::tbb)
