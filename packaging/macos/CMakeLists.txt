# The target `bundle` makes clipjury.app, with the libraries inside it, and a zip of that.
configure_file(Info.plist Info.plist @ONLY)
add_custom_target(bundle DEPENDS clipjury VERBATIM COMMAND ${CMAKE_COMMAND}
  -DPROGRAM=$<TARGET_FILE:clipjury> -DPLIST=${CMAKE_CURRENT_BINARY_DIR}/Info.plist
  -DLIBRARIES=${CMAKE_PREFIX_PATH} -DOUT=${PROJECT_BINARY_DIR}
  -DNAME=clipjury-${PROJECT_VERSION}-macos-${CMAKE_SYSTEM_PROCESSOR}
  -P ${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake)
install(TARGETS clipjury)
