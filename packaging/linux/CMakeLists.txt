# What `cmake --install` and `cpack` deliver.
include(GNUInstallDirs)
set(share ${CMAKE_INSTALL_DATADIR})

# printed(FILE FOLDER ARGUMENT...) installs what the program prints for those arguments.
function(printed file folder)
  add_custom_command(OUTPUT ${file} COMMAND clipjury ${ARGN} > ${file} DEPENDS clipjury)
  add_custom_target(print_${file} ALL DEPENDS ${file})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file} DESTINATION ${folder})
endfunction()

install(TARGETS clipjury)
printed(clipjury.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
printed(clipjury.bash ${share}/bash-completion/completions completion bash)
printed(clipjury.fish ${share}/fish/vendor_completions.d completion fish)
set(CLIPJURY_ZSH_FOLDER ${share}/zsh/site-functions CACHE STRING "Where zsh finds completions")
printed(_clipjury ${CLIPJURY_ZSH_FOLDER} completion zsh)
install(FILES clipjury.desktop DESTINATION ${share}/applications)
install(FILES ../clipjury.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(DIRECTORY ../../docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ../../LICENSE ../../README.md ../../CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ../../third_party/NOTICES.md DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The clipjury authors" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
  "Shows the clips of several video models side by side, steps them together\n"
  "frame by frame, and records blind scores against written anchors. It then\n"
  "says which model is best for those shots, and how sure that is.")
string(JOIN "" CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION video)
# dpkg-shlibdeps finds the linked libraries. GLFW loads OpenGL only as the program runs.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, fonts-inter")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-core, fonts-noto-cjk, fonts-noto-color-emoji")
include(CPack)
