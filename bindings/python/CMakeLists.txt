# Makes the package in python/hazegen of the build folder, for pip or for the tests. A sanitized
# module would not load into an ordinary Python, and the tests compare with the program.
if(NOT SKBUILD)
  if(NOT HAZEGEN_TESTS OR HAZEGEN_ENGINE_ONLY OR CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    return()
  endif()
  set(Python_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The Python that has NumPy and pytest")
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/hazegen)

file(GLOB native_sources CONFIGURE_DEPENDS native/*.cpp)
pybind11_add_module(hazegen_native NO_EXTRAS ${native_sources})
set_target_properties(hazegen_native PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})
hazegen_expose_folder(hazegen_native PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/native)
# The module holds its own copy of the engine, and sees only the public headers.
target_link_libraries(hazegen_native PRIVATE
  hazegen_engine_headers $<LINK_ONLY:hazegen_drawing> $<LINK_ONLY:hazegen_config>)
target_link_options(hazegen_native PRIVATE LINKER:--exclude-libs=ALL)

file(GLOB sources CONFIGURE_DEPENDS hazegen/*.py hazegen/*.pyi hazegen/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()

set(stubs ${package}/_haze.pyi ${package}/_random_haze.pyi)
add_custom_command(OUTPUT ${stubs}
  COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/write_stubs.py ${package}
  DEPENDS hazegen_native write_stubs.py ${sources})
add_custom_target(hazegen_python ALL DEPENDS ${stubs})

if(SKBUILD)
  include(wheel.cmake)
endif()
