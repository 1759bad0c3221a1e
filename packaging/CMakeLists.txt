include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(made ${CMAKE_CURRENT_BINARY_DIR})
install(TARGETS hazegen_engine EXPORT hazegen FILE_SET HEADERS)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/hazegen)
install(EXPORT hazegen NAMESPACE hazegen:: FILE hazegenConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(hazegenConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${made}/hazegenConfigVersion.cmake DESTINATION ${package_dir})
if(HAZEGEN_ENGINE_ONLY)
  return()
endif()

# Writes the man page, the completions and docs/parameters.md from the table of commands.
add_executable(hazegen_manuals completions.cpp main.cpp man_page.cpp parameter_page.cpp)
target_compile_definitions(hazegen_manuals PRIVATE HAZEGEN_VERSION="${PROJECT_VERSION}")
target_link_libraries(hazegen_manuals PRIVATE hazegen_commands)
hazegen_expose_folder(hazegen_manuals PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(hazegen_manuals PRIVATE $<$<CONFIG:Release>:-O0>)

set(manuals ${made}/hazegen.1 ${made}/hazegen.bash ${made}/_hazegen ${made}/parameters.md)
add_custom_command(OUTPUT ${manuals} COMMAND hazegen_manuals ${made} DEPENDS hazegen_manuals)
add_custom_target(manuals ALL DEPENDS ${manuals})
add_custom_target(update_parameter_docs
  COMMAND ${CMAKE_COMMAND} -E copy ${made}/parameters.md ${PROJECT_SOURCE_DIR}/docs/parameters.md)
add_dependencies(update_parameter_docs manuals)

# The program finds the libraries from its own folder, so the tree can be moved.
file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(hazegen_program PROPERTIES INSTALL_RPATH $ORIGIN/${libraries})
install(TARGETS hazegen_program)
install(TARGETS hazegen EXPORT hazegen FILE_SET HEADERS)

install(FILES ${made}/hazegen.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/hazegen.bash
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME hazegen)
# Debian's zsh looks in vendor-completions under /usr, and in site-functions under /usr/local.
install(FILES ${made}/_hazegen DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES ${made}/_hazegen DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES ../CHANGELOG.md TYPE DOC)
install(DIRECTORY ../docs ../examples TYPE DOC USE_SOURCE_PERMISSIONS)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The hazegen project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION video)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Draws a shimmering desert, or puts heat haze on pictures and footage, with no GPU.
Holds the program, the C++ library and its headers.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see the libraries that are loaded at run time.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvips42 (>= 8.14), libheif1")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
