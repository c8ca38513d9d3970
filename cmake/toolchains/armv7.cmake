include(${CMAKE_CURRENT_LIST_DIR}/core-only.cmake)
set(CMAKE_SYSTEM_PROCESSOR armv7)
set(CMAKE_C_COMPILER arm-linux-gnueabihf-gcc)
set(CMAKE_CXX_COMPILER arm-linux-gnueabihf-g++)
# Highway's NEON target needs VFPv4 and IEEE half floats.
set(CMAKE_CXX_FLAGS_INIT "-mfpu=neon-vfpv4 -mfp16-format=ieee -Wno-psabi")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-arm)
