enable_language(RC)
set(libraries ${CMAKE_FIND_ROOT_PATH})

# The tests need the manifest too: it makes UTF-8 the encoding of every narrow name.
configure_file(clipjury.rc clipjury.rc @ONLY)
add_library(windows_resources_object OBJECT ${CMAKE_CURRENT_BINARY_DIR}/clipjury.rc)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/clipjury.rc PROPERTIES OBJECT_DEPENDS
  "${CMAKE_CURRENT_SOURCE_DIR}/clipjury.manifest;${CMAKE_CURRENT_SOURCE_DIR}/clipjury.ico")
add_library(windows_resources INTERFACE)
target_link_libraries(windows_resources INTERFACE $<TARGET_OBJECTS:windows_resources_object>)
add_dependencies(windows_resources windows_resources_object)

target_link_libraries(clipjury PRIVATE windows_resources)
target_link_options(clipjury PRIVATE -Wl,--subsystem,windows)

add_executable(terminal_launcher terminal_launcher.cpp)
target_link_libraries(terminal_launcher PRIVATE clipjury_options)
set_target_properties(terminal_launcher PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

install(TARGETS clipjury DESTINATION .)
install(PROGRAMS $<TARGET_FILE:terminal_launcher> DESTINATION . RENAME clipjury.com)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${libraries}/licences DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/third_party/NOTICES.md
  DESTINATION licences)
file(GLOB fonts /usr/share/fonts/opentype/inter/Inter-Regular.otf
  /usr/share/fonts/opentype/inter/Inter-SemiBold.otf)
file(COPY ${fonts} DESTINATION ${PROJECT_BINARY_DIR}/tests/fonts)
install(FILES ${fonts} DESTINATION fonts)
install(FILES /usr/share/doc/fonts-inter/copyright DESTINATION licences RENAME inter.txt)
install(CODE "
  set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM windows+pe)
  set(CMAKE_GET_RUNTIME_DEPENDENCIES_TOOL objdump)
  set(CMAKE_GET_RUNTIME_DEPENDENCIES_COMMAND x86_64-w64-mingw32-objdump)
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES $<TARGET_FILE:clipjury> DIRECTORIES ${libraries}/bin
    RESOLVED_DEPENDENCIES_VAR shipped UNRESOLVED_DEPENDENCIES_VAR missing)
  # The other names are Windows' own.
  list(FILTER missing INCLUDE REGEX \"^(lib|av[cfu]|sw|zlib)\")
  if(missing)
    message(FATAL_ERROR \"The package would lack \${missing}\")
  endif()
  file(INSTALL \${shipped} DESTINATION \${CMAKE_INSTALL_PREFIX})
")
