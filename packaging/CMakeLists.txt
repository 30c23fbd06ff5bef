# What is delivered on each system. Rubrics, templates and shaders are in the program.
if(WIN32)
  add_subdirectory(windows)
elseif(APPLE)
  add_subdirectory(macos)
else()
  add_subdirectory(linux)
endif()
