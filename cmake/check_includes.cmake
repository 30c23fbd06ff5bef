# Fails if a file in FOLDER includes a header of a layer that is not in ALLOWED, or of a library
# that belongs to another layer. Run as: cmake -DFOLDER=src/ui -DALLOWED=core,ui -P THIS_FILE
# With -DFOLDERS=a,b, each of those subfolders may include only itself and those listed before it.
cmake_minimum_required(VERSION 3.25)
string(REPLACE "," ";" ALLOWED "${ALLOWED}")
string(REPLACE "," ";" FOLDERS "${FOLDERS}")
cmake_path(GET FOLDER FILENAME layer)

# Each library, and then the layers that own it.
set(owned
  "libav|libsw|webp/|shims/ffmpeg" media
  "glad/|shims/glad" render
  "SQLiteCpp/|sqlite3" "record|inspect"
  "GLFW/|imgui_impl|shims/imgui_backend" app
  "gtk/|fontconfig/|AL/|windows\\.h|unistd\\.h|platform/(posix|linux|macos|windows)/" platform)
set(foreign "")
while(owned)
  list(POP_FRONT owned library owners)
  if(NOT layer MATCHES "^(${owners})$")
    list(APPEND foreign "${library}")
  endif()
endwhile()
list(JOIN foreign "|" foreign)

file(GLOB_RECURSE files ${FOLDER}/*.cpp ${FOLDER}/*.hpp)
foreach(file IN LISTS files)
  file(STRINGS ${file} lines REGEX "^#include")
  file(RELATIVE_PATH within ${FOLDER} ${file})
  set(usable "")
  if(FOLDERS AND within MATCHES "^([^/]+)/")
    set(own ${CMAKE_MATCH_1})
    list(FIND FOLDERS ${own} place)
    if(place EQUAL -1)
      message(FATAL_ERROR "${file}: list ${own} among the FOLDERS of ${layer} in src/CMakeLists.txt")
    endif()
    math(EXPR count "${place} + 1")
    list(SUBLIST FOLDERS 0 ${count} usable)
  endif()
  foreach(line IN LISTS lines)
    if(usable AND line MATCHES "\"${layer}/([^/\"]+)")
      if(NOT CMAKE_MATCH_1 IN_LIST usable)
        message(SEND_ERROR "${file}: ${line}: ${layer}/${own} may not use ${CMAKE_MATCH_1}")
      endif()
    endif()
    if(line MATCHES "\"([a-z]+)/")
      if(NOT CMAKE_MATCH_1 IN_LIST ALLOWED AND NOT CMAKE_MATCH_1 STREQUAL shims)
        message(SEND_ERROR "${file}: ${line}: ${layer} may not use ${CMAKE_MATCH_1}")
      endif()
    endif()
    if(line MATCHES "[<\"](${foreign})")
      message(SEND_ERROR "${file}: ${line}: ${layer} may not use this library")
    endif()
  endforeach()
endforeach()
