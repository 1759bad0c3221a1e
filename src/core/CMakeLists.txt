add_library(hazegen_core STATIC
  keyframes.cpp look.cpp param_table.cpp param_text.cpp picture.cpp text.cpp timeline.cpp units.cpp)
target_include_directories(hazegen_core PUBLIC
  ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/include)
target_link_libraries(hazegen_core PUBLIC Threads::Threads)
