# A Python wheel holds no plug-in.
if(SKBUILD)
  return()
endif()
find_path(FREI0R_INCLUDE_DIR frei0r.h)
if(NOT FREI0R_INCLUDE_DIR)
  message(STATUS "Leaving out the frei0r plug-in, which needs frei0r.h (frei0r-plugins-dev)")
  return()
endif()

add_library(hazegen_frei0r_controls STATIC controls.cpp)
target_link_libraries(hazegen_frei0r_controls PUBLIC hazegen_config)
hazegen_expose_folder(hazegen_frei0r_controls PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

# It holds its own copy of the engine, so that the one file can go wherever a host looks.
add_library(hazegen_frei0r MODULE entry_points.cpp instance.cpp row_stride.cpp)
target_link_libraries(hazegen_frei0r PRIVATE hazegen_frei0r_controls hazegen_drawing ${CMAKE_DL_LIBS})
target_include_directories(hazegen_frei0r SYSTEM PRIVATE ${FREI0R_INCLUDE_DIR})
target_compile_definitions(hazegen_frei0r PRIVATE
  HAZEGEN_VERSION_MAJOR=${PROJECT_VERSION_MAJOR} HAZEGEN_VERSION_MINOR=${PROJECT_VERSION_MINOR})
target_link_options(hazegen_frei0r PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(hazegen_frei0r PROPERTIES
  PREFIX "" OUTPUT_NAME hazegen LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/frei0r-1)

add_executable(hazegen_frei0r_describe describe.cpp)
target_link_libraries(hazegen_frei0r_describe PRIVATE hazegen_frei0r_controls)
set(made ${CMAKE_CURRENT_BINARY_DIR})
set(for_kdenlive ${made}/frei0r_hazegen.xml)
set(for_shotcut ${made}/meta.qml ${made}/controls.js)
add_custom_command(OUTPUT ${for_kdenlive} ${for_shotcut}
  COMMAND hazegen_frei0r_describe ${made} DEPENDS hazegen_frei0r_describe)
add_custom_target(hazegen_frei0r_descriptions DEPENDS ${for_kdenlive} ${for_shotcut})
add_dependencies(hazegen_frei0r hazegen_frei0r_descriptions)

# Hosts look in lib/frei0r-1 itself, also where other libraries go in lib/ARCHITECTURE.
install(TARGETS hazegen_frei0r DESTINATION lib/frei0r-1 COMPONENT frei0r)
install(FILES ${for_kdenlive} DESTINATION share/kdenlive/effects COMPONENT frei0r)
install(FILES ${for_shotcut} shotcut/ui.qml
  DESTINATION share/shotcut/qml/filters/hazegen COMPONENT frei0r)
