# A game that builds everything with -ffast-math, given in both of the usual ways.
cmake_minimum_required(VERSION 3.24)
project(fast_math LANGUAGES CXX)

string(APPEND CMAKE_CXX_FLAGS " -ffast-math")
add_compile_options(-ffast-math)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CAROM_BUILD_IO ON)
set(CAROM_BUILD_C ON)
set(CAROM_BUILD_GPU ON)
add_subdirectory(${CAROM_SOURCE} carom)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE carom::io carom::c)
# Only Carom's shared library could then flush denormals.
target_link_options(game PRIVATE -fno-fast-math)
