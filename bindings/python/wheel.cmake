# What goes into a wheel. It must work where Highway is not installed.
install(TARGETS hazegen_native DESTINATION hazegen)
install(FILES ${sources} ${stubs} DESTINATION hazegen)
target_link_options(hazegen_native PRIVATE LINKER:--strip-all)

# The copy of Highway gets a name of its own. Under the usual one, it would also be given to other
# modules in the process, which may have been built for another version.
get_target_property(highway_type hwy::hwy TYPE)
if(highway_type STREQUAL SHARED_LIBRARY)
  find_program(patchelf patchelf NO_CACHE REQUIRED)
  set(highway libhazegen-hwy.so)
  set_target_properties(hazegen_native PROPERTIES INSTALL_RPATH $ORIGIN BUILD_WITH_INSTALL_RPATH ON)
  add_custom_command(TARGET hazegen_native POST_BUILD
    COMMAND ${patchelf} --set-soname ${highway} --output ${package}/${highway} $<TARGET_FILE:hwy::hwy>
    COMMAND ${patchelf} --replace-needed $<TARGET_SONAME_FILE_NAME:hwy::hwy> ${highway}
      $<TARGET_FILE:hazegen_native>)
  install(PROGRAMS ${package}/${highway} DESTINATION hazegen)
endif()
