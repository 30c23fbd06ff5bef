# Clang and libc++, through zig. With MinGW's GCC, std::filesystem reads narrow names as Latin-1,
# takes \\server\share for \server\share, and cannot list a folder whose path is over 260 characters.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER zig cc -target x86_64-windows-gnu)
set(CMAKE_CXX_COMPILER zig c++ -target x86_64-windows-gnu)
# zig adds debugging information and a sanitizer unless it is told not to.
set(CMAKE_C_FLAGS_INIT "-g0 -fno-sanitize=undefined")
# It also keeps C++14's std::unexpected(), which clashes with the class of that name.
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -U_LIBCPP_ENABLE_CXX17_REMOVED_UNEXPECTED_FUNCTIONS")
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
find_program(CMAKE_AR x86_64-w64-mingw32-ar)
find_program(CMAKE_RANLIB x86_64-w64-mingw32-ranlib)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
