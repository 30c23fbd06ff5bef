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
  # The longest tests start first, so that no core is left idle at the end.
  set_tests_properties(browser_${browser} PROPERTIES COST 100 ENVIRONMENT
    "BROWSER=${browser};CLIPJURY=$<TARGET_FILE:clipjury>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/tools")
endforeach()
