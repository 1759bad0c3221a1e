find_package(nlohmann_json REQUIRED)

hazegen_add_tests(cli LIBRARIES hazegen_commands nlohmann_json::nlohmann_json)
add_dependencies(cli_tests hazegen_program)
