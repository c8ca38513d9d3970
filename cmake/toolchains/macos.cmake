# macOS 11 and later, with the `zig` on the path, which brings Apple's headers and libc++. Nothing that it builds can
# run here. CMAKE_SYSTEM_PROCESSOR is arm64 unless it is given as x86_64.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_VERSION 20)
set(CMAKE_SYSTEM_PROCESSOR arm64 CACHE STRING "")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_SYSTEM_PROCESSOR)
string(REPLACE arm64 aarch64 zig_target ${CMAKE_SYSTEM_PROCESSOR}-macos.11.0)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL arm64)
  set(CAROM_HIGHWAY_HEADERS_ONLY ON)
endif()

find_program(CAROM_ZIG zig REQUIRED)
set(CMAKE_C_COMPILER ${CAROM_ZIG} cc -target ${zig_target})
set(CMAKE_CXX_COMPILER ${CAROM_ZIG} c++ -target ${zig_target})
foreach(language IN ITEMS C CXX)
  # zig would add both unasked.
  set(CMAKE_${language}_FLAGS_INIT "-g0 -fno-sanitize=undefined")
  set(CMAKE_${language}_ARCHIVE_CREATE "\"${CAROM_ZIG}\" ar qcs <TARGET> <OBJECTS>")
  set(CMAKE_${language}_ARCHIVE_FINISH "")
endforeach()
# Only installing would use these, and CMake cannot work them out with zig.
set(CMAKE_INSTALL_LIBDIR lib)
set(CMAKE_INSTALL_NAME_TOOL unused)
# At its first link, zig takes minutes to build libc++.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# None of this machine's libraries will do.
set(CMAKE_FIND_ROOT_PATH ${CMAKE_BINARY_DIR}/no-libraries)
foreach(kind IN ITEMS INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
foreach(option IN ITEMS CAROM_BUILD_CLI CAROM_BUILD_GPU CAROM_INSTALL)
  set(${option} OFF CACHE BOOL "")
endforeach()
