# The options that all of the project's own code is compiled with.
add_library(clipjury_options INTERFACE)
target_include_directories(clipjury_options INTERFACE
  ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/third_party)
# Designated initialisers leave fields at their defaults on purpose. GCC 12's -Wrestrict misfires
# inside std::string (GCC bug 105329). -Wsubobject-linkage takes a unity build's sources for headers.
target_compile_options(clipjury_options INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-subobject-linkage>
  $<$<BOOL:${CLIPJURY_WERROR}>:-Werror>)
# Before Xcode 26, Apple's library has jthread and stop_token only with this.
target_compile_options(clipjury_options INTERFACE
  $<$<CXX_COMPILER_ID:AppleClang>:-fexperimental-library>)

if(WIN32)
  set(other_systems "posix|linux|macos")
elseif(APPLE)
  set(other_systems "linux|windows")
else()
  set(other_systems "macos|windows")
endif()

# find_sources(RESULT FOLDER) leaves out the subfolders that are named after other systems.
function(find_sources result folder)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER found EXCLUDE REGEX "/(${other_systems})/[^/]+$")
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# layer(NAME [USES layer...] [LIBRARIES library...] [FOLDERS folder...]) makes one library from
# src/NAME. Its build fails if it includes a header of any layer but those that it uses and those
# beneath them, or if one of its FOLDERS includes a header of one that is listed later.
function(layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES;FOLDERS")
  find_sources(sources ${PROJECT_SOURCE_DIR}/src/${name})
  set_property(GLOBAL APPEND PROPERTY clipjury_layers ${name})
  add_library(clipjury_${name} STATIC ${sources})

  set(allowed ${name})
  foreach(lower IN LISTS arg_USES)
    get_target_property(below clipjury_${lower} clipjury_may_include)
    list(APPEND allowed ${below})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_target_properties(clipjury_${name} PROPERTIES clipjury_may_include "${allowed}")
  list(JOIN allowed "," allowed)
  list(JOIN arg_FOLDERS "," folders)
  add_custom_command(TARGET clipjury_${name} PRE_LINK VERBATIM COMMAND ${CMAKE_COMMAND}
    -DFOLDER=${PROJECT_SOURCE_DIR}/src/${name} -DALLOWED=${allowed} -DFOLDERS=${folders}
    -P ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)

  list(TRANSFORM arg_USES PREPEND clipjury_)
  target_link_libraries(clipjury_${name} PUBLIC clipjury_options ${arg_USES} ${arg_LIBRARIES})
endfunction()

# embed(TARGET) compiles the text files in assets/ and shaders/ into TARGET; see core/embedded.hpp.
function(embed target)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/assets/* ${PROJECT_SOURCE_DIR}/shaders/*)
  set(entries "")
  foreach(file IN LISTS files)
    file(READ ${PROJECT_SOURCE_DIR}/${file} text)
    string(APPEND entries "{\"${file}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/embedded_files.inc CONTENT "@entries@" @ONLY)
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()
