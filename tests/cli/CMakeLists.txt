find_package(nlohmann_json REQUIRED)

hazegen_add_tests(cli
  SOURCES docs_test.cpp examples_test.cpp faults_test.cpp listing_test.cpp resume_test.cpp
          save_preset_test.cpp sweep_test.cpp usage_test.cpp
  LIBRARIES hazegen_commands nlohmann_json::nlohmann_json)
add_dependencies(cli_tests hazegen_program)
