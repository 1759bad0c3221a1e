# Builds the files of this folder into a target, as C++ that it includes. They are read when CMake
# configures, so the pages need no tool of their own.
include_guard()

# hazegen_embed_web_files(TARGET OUTPUT PATTERNS...)
#
# Writes OUTPUT as rows of {"path", "text"}, for a server to send one by one.
function(hazegen_embed_web_files target output)
  set(web ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  list(TRANSFORM ARGN PREPEND ${web}/)
  file(GLOB names CONFIGURE_DEPENDS RELATIVE ${web} ${ARGN})
  set(rows "")
  foreach(name IN LISTS names)
    _hazegen_read_web_file(${name} text)
    string(APPEND rows "{\"${name}\", R\"web(${text})web\"},\n")
  endforeach()
  _hazegen_write_include(${target} ${output} "${rows}")
endfunction()

# hazegen_embed_web_page(TARGET OUTPUT PAGE)
#
# Writes OUTPUT as one string: the page with its style sheets and modules inside it, since a page
# that is opened from a file cannot import. The modules then share one scope.
function(hazegen_embed_web_page target output name)
  _hazegen_read_web_file(${name} page)
  while(page MATCHES "<link rel=\"stylesheet\" href=\"([^\"]+)\">")
    set(tag "${CMAKE_MATCH_0}")
    _hazegen_read_web_file(${CMAKE_MATCH_1} text)
    string(REPLACE "${tag}" "<style>\n${text}</style>" page "${page}")
  endwhile()

  string(REGEX MATCH "<script type=\"module\" src=\"([^\"]+)\"></script>" tag "${page}")
  set(script "import {} from \"./${CMAKE_MATCH_1}\";\n")
  set(seen "")
  while(script MATCHES "import {[^}]*} from \"\\./([^\"]+)\";\n")
    set(module ${CMAKE_MATCH_1})
    string(FIND "${script}" "${CMAKE_MATCH_0}" start)
    string(LENGTH "${CMAKE_MATCH_0}" length)
    math(EXPR end "${start} + ${length}")
    string(SUBSTRING "${script}" 0 ${start} before)
    string(SUBSTRING "${script}" ${end} -1 after)
    set(text "")
    if(NOT module IN_LIST seen)
      list(APPEND seen ${module})
      _hazegen_read_web_file(${module} text)
    endif()
    set(script "${before}${text}${after}")
  endwhile()
  string(REPLACE "${tag}" "<script type=\"module\">\n${script}</script>" page "${page}")
  _hazegen_write_include(${target} ${output} "R\"web(${page})web\"")
endfunction()

function(_hazegen_read_web_file name result)
  set(file ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(_hazegen_write_include target output code)
  file(CONFIGURE OUTPUT ${output} CONTENT "@code@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
