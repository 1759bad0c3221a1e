hazegen_add_tests(config
  SOURCES layers_test.cpp name_template_test.cpp preset_test.cpp sweep_test.cpp
  LIBRARIES hazegen_config)
