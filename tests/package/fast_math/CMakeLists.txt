# A game that takes Carom from a git URL, and builds everything with -ffast-math, given in both of the usual ways.
cmake_minimum_required(VERSION 3.24)
project(fast_math LANGUAGES CXX)

string(APPEND CMAKE_CXX_FLAGS " -ffast-math")
add_compile_options(-ffast-math)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(FetchContent)
FetchContent_Declare(carom GIT_REPOSITORY ${CAROM_URL} GIT_TAG main)
FetchContent_MakeAvailable(carom)

if(NOT CAROM_BUILD_IO)
  get_property(folders DIRECTORY ${carom_SOURCE_DIR} PROPERTY SUBDIRECTORIES)
  if(NOT folders STREQUAL "${carom_SOURCE_DIR}/src")
    message(FATAL_ERROR "Carom builds more than its core, unasked: ${folders}")
  endif()
  return()
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE carom::io carom::c)
# Only Carom's shared library could then flush denormals.
target_link_options(game PRIVATE -fno-fast-math)
