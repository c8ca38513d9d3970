# Shared by the cross builds: the core and its tests, linked statically so that qemu-user needs no system root.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CAROM_HIGHWAY_HEADERS_ONLY ON)
set(CAROM_BUILD_IO OFF CACHE BOOL "")
set(CAROM_BUILD_C_SHARED OFF CACHE BOOL "")
set(CAROM_BUILD_GPU OFF CACHE BOOL "")
set(CAROM_INSTALL OFF CACHE BOOL "")
