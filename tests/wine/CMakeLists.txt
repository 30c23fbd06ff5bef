# The packaged program under Wine. `./run test windows` makes the packages before it runs these.
add_test(NAME wine_prefix COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} --prepare)
set_tests_properties(wine_prefix PROPERTIES FIXTURES_SETUP wine)

foreach(name commands window)
  add_test(NAME wine_${name} COMMAND ${PYTHON_WITH_XLIB} -B -m unittest -v ${name}_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set(package ${PROJECT_BINARY_DIR}/package/clipjury-${PROJECT_VERSION}-windows-x86_64)
  set_tests_properties(wine_${name} PROPERTIES FIXTURES_REQUIRED wine RUN_SERIAL ON ENVIRONMENT
    "CLIPJURY=${package}/clipjury.exe;WINE=${CMAKE_CROSSCOMPILING_EMULATOR};PYTHONPATH=../tools:../window")
endforeach()
