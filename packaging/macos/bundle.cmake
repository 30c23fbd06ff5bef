# Run by the target `bundle`, which gives PROGRAM, PLIST, LIBRARIES, OUT and NAME.
cmake_minimum_required(VERSION 3.25)
include(BundleUtilities)
set(app ${OUT}/clipjury.app)
set(source ${CMAKE_CURRENT_LIST_DIR}/../..)

file(REMOVE_RECURSE ${app})
file(COPY ${PLIST} DESTINATION ${app}/Contents)
file(COPY ${PROGRAM} DESTINATION ${app}/Contents/MacOS)
file(COPY ${CMAKE_CURRENT_LIST_DIR}/clipjury.icns ${source}/packaging/fonts.conf ${source}/LICENSE
  ${source}/third_party/NOTICES.md ${source}/README.md ${source}/docs
  DESTINATION ${app}/Contents/Resources)
# conda records where it unpacked each package, with that package's licences.
file(GLOB packages ${LIBRARIES}/conda-meta/*.json)
foreach(package IN LISTS packages)
  file(READ ${package} record)
  string(JSON name GET "${record}" name)
  string(JSON unpacked GET "${record}" extracted_package_dir)
  if(EXISTS ${unpacked}/info/licenses)
    file(COPY ${unpacked}/info/licenses/ DESTINATION ${app}/Contents/Resources/licences/${name})
  endif()
endforeach()
list(TRANSFORM LIBRARIES APPEND /lib)
set(BU_CHMOD_BUNDLE_ITEMS ON)
fixup_bundle(${app} "" "${LIBRARIES}")

# Changing where a library is looked for breaks its signature, and Apple silicon runs nothing unsigned.
file(GLOB_RECURSE changed ${app}/Contents/*.dylib)
execute_process(COMMAND codesign --force --sign - ${changed} ${app} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ditto -c -k --keepParent ${app} ${OUT}/${NAME}.zip COMMAND_ERROR_IS_FATAL ANY)
