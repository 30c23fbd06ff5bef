find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)

# Tests are compiled without optimisation: they spend their time in the layers, which have it.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC clipjury_core Catch2::Catch2WithMain rapidcheck)
target_compile_options(test_support PUBLIC -O0)
target_compile_definitions(test_support PRIVATE CLIPJURY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program for each layer, from the folder of the same name.
get_property(layers GLOBAL PROPERTY clipjury_layers)
foreach(name IN LISTS layers)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE clipjury_${name} test_support)
  set(launcher "")
  # Fontconfig and the graphics driver keep memory to the end, which LeakSanitizer would report.
  set(leaks suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp)
  if(name STREQUAL render)
    find_program(XVFB_RUN xvfb-run REQUIRED)
    set(launcher ${XVFB_RUN} --auto-servernum)
    set(leaks detect_leaks=0)
    target_link_libraries(test_render PRIVATE glfw)
  endif()
  add_test(NAME ${name} COMMAND ${launcher} $<TARGET_FILE:test_${name}>)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=20240607;LSAN_OPTIONS=${leaks}")
endforeach()

# The window's tests drive the real program under Xvfb. Each file starts its own server.
function(has_xlib result python)
  execute_process(COMMAND ${python} -c "import Xlib" RESULT_VARIABLE missing ERROR_QUIET)
  if(missing)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(PYTHON_WITH_XLIB python3 VALIDATOR has_xlib REQUIRED)
file(GLOB window_tests CONFIGURE_DEPENDS window/*_test.py)
foreach(file IN LISTS window_tests)
  cmake_path(GET file STEM name)
  add_test(NAME window_${name} COMMAND ${PYTHON_WITH_XLIB} -B -m unittest -v ${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/window)
  set_tests_properties(window_${name} PROPERTIES ENVIRONMENT
    "CLIPJURY=$<TARGET_FILE:clipjury>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/tools")
endforeach()
