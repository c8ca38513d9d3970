# Emscripten, with SIMD and WebAssembly's own exceptions. It builds the C interface with carom::io, for the npm package.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten_root OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake)
set(CMAKE_CXX_FLAGS_INIT "-msimd128 -fwasm-exceptions")
# Every player downloads it, so it is built for size. With -Os alone, Emscripten 3.1.6 would inline nothing.
set(CMAKE_CXX_FLAGS_RELEASE "-Os -finline-functions -DNDEBUG" CACHE STRING "")
set(CMAKE_C_FLAGS_RELEASE "-Os -finline-functions -DNDEBUG" CACHE STRING "")
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-experimental-fetch)
set(CAROM_HIGHWAY_HEADERS_ONLY ON)
set(CAROM_CORE_TESTS platform CACHE STRING "")
foreach(option IN ITEMS CAROM_BUILD_CLI CAROM_BUILD_C_SHARED CAROM_BUILD_GPU CAROM_INSTALL)
  set(${option} OFF CACHE BOOL "")
endforeach()
