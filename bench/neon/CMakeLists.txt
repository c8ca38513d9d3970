# A project of its own, for a cross compiler. It builds the core library and none of the peers.
cmake_minimum_required(VERSION 3.24)
project(carom_counted LANGUAGES CXX)

add_subdirectory(../.. carom)
add_executable(carom_counted counted.cpp)
carom_target_defaults(carom_counted)
target_link_libraries(carom_counted PRIVATE carom::carom)
