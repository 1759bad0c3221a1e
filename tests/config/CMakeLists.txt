hazegen_add_tests(config
  SOURCES layers_test.cpp name_template_test.cpp preset_test.cpp sweep_test.cpp
  LIBRARIES hazegen_config)
set_target_properties(config_tests PROPERTIES UNITY_BUILD ON)
