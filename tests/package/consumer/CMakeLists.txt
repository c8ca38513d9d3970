cmake_minimum_required(VERSION 3.24)
project(consumer LANGUAGES CXX)

find_package(carom 0.1 REQUIRED COMPONENTS io)
add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE carom::carom carom::io)
