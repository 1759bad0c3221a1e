# One CTest test per *_test.py file. They drive Chromium with Selenium.
function(hazegen_has_selenium result python)
  execute_process(COMMAND ${python} -c "import selenium" RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(HAZEGEN_BROWSER_PYTHON python3 VALIDATOR hazegen_has_selenium
  DOC "A Python that has Selenium")

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.py)
foreach(source IN LISTS sources)
  string(REGEX REPLACE "_test\\.py$" "" subject ${source})
  add_test(NAME browser.${subject} COMMAND ${HAZEGEN_BROWSER_PYTHON} -B -m unittest -v ${source}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(browser.${subject} PROPERTIES
    ENVIRONMENT HAZEGEN=$<TARGET_FILE:hazegen_program>
    FAIL_REGULAR_EXPRESSION "Ran 0 tests" TIMEOUT 600)
endforeach()
