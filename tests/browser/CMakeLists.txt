# The raters' page and the result's, opened from a folder in each real browser.
function(has_websocket result python)
  execute_process(COMMAND ${python} -c "import websocket" RESULT_VARIABLE missing ERROR_QUIET)
  if(missing)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(PYTHON_WITH_WEBSOCKET python3 VALIDATOR has_websocket REQUIRED)
foreach(browser chromium firefox webkit)
  add_test(NAME browser_${browser}
    COMMAND ${PYTHON_WITH_WEBSOCKET} -B -m unittest discover -v -p *_test.py
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(browser_${browser} PROPERTIES ENVIRONMENT
    "BROWSER=${browser};CLIPJURY=$<TARGET_FILE:clipjury>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/tools")
endforeach()
