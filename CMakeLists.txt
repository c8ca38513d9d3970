cmake_minimum_required(VERSION 3.24)
project(carom VERSION 0.1.0 LANGUAGES CXX)

include(CTest)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

function(carom_target_defaults target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off)
endfunction()

find_package(Threads REQUIRED)
find_package(hwy REQUIRED)
add_subdirectory(src)
