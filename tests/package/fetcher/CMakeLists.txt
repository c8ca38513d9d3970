# A game that takes Carom from a git URL.
cmake_minimum_required(VERSION 3.24)
project(fetcher LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(carom GIT_REPOSITORY ${CAROM_URL} GIT_TAG main)
FetchContent_MakeAvailable(carom)

get_property(folders DIRECTORY ${carom_SOURCE_DIR} PROPERTY SUBDIRECTORIES)
if(NOT folders STREQUAL "${carom_SOURCE_DIR}/src")
  message(FATAL_ERROR "Carom builds more than its core, unasked: ${folders}")
endif()

add_executable(fetcher fetcher.cpp)
target_link_libraries(fetcher PRIVATE carom::carom)
