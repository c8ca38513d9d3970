cmake_minimum_required(VERSION 3.24)
project(consumer LANGUAGES C CXX)

find_package(carom 0.1 REQUIRED COMPONENTS io)
add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE carom::carom carom::io)
add_executable(c_consumer consumer.c)
target_link_libraries(c_consumer PRIVATE carom::c)
