find_package(box2d CONFIG REQUIRED)
find_library(CAROM_CHIPMUNK chipmunk REQUIRED)
find_package(Bullet MODULE REQUIRED)
# Its package would add flags and libraries for exact arithmetic, which boxes do not need.
find_path(CAROM_CGAL_HEADERS CGAL/box_intersection_d.h REQUIRED)
# Debian has neither Jolt nor Embree 4. Without them, Jolt's rows time Carom alone, and Embree 3 stands in.
set(CAROM_PEERS "" CACHE PATH "A prefix that holds Jolt and Embree 4, such as a conda environment")
if(DEFINED ENV{CAROM_PEERS})
  set(CAROM_PEERS "$ENV{CAROM_PEERS}")
endif()
# They are looked for anew each time, since the prefix may have changed.
unset(Jolt_DIR CACHE)
unset(embree_DIR CACHE)
find_package(Jolt CONFIG QUIET HINTS ${CAROM_PEERS})
find_package(embree 4 CONFIG QUIET HINTS ${CAROM_PEERS})
if(CAROM_PEERS AND NOT Jolt_FOUND AND NOT embree_FOUND)
  message(FATAL_ERROR "CAROM_PEERS is ${CAROM_PEERS}, which holds neither Jolt nor Embree 4")
elseif(NOT embree_FOUND)
  find_package(embree 3 CONFIG REQUIRED)
endif()
find_library(CAROM_IRRLICHT Irrlicht REQUIRED)
find_file(CAROM_BUNNY bunny.obj PATH_SUFFIXES share/glmark2/models DOC "Stanford's bunny, from glmark2" REQUIRED)

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp output/*.cpp peers/*.cpp topics/*.cpp)
set(prefixed_sources ${CMAKE_CURRENT_SOURCE_DIR}/peers/embree.cpp ${CMAKE_CURRENT_SOURCE_DIR}/peers/jolt.cpp)
list(REMOVE_ITEM bench_sources ${prefixed_sources})
add_executable(carom_bench ${bench_sources} ${PROJECT_SOURCE_DIR}/cli/demo/sprite_art.cpp)
carom_target_defaults(carom_bench)
set_target_properties(carom_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_include_directories(carom_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/cli)
target_include_directories(carom_bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS} ${CAROM_CGAL_HEADERS})
target_link_libraries(carom_bench PRIVATE carom::io box2d::box2d ${CAROM_CHIPMUNK}
                      ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY} ${CAROM_IRRLICHT})
string(REPLACE GNU GCC compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
target_compile_definitions(carom_bench PRIVATE CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           CAROM_BINARY_DIR="${PROJECT_BINARY_DIR}" CAROM_COMPILER="${compiler}"
                           CAROM_BUNNY="${CAROM_BUNNY}")

# The peers' headers are heavy and their macros clash, so each stands alone.
carom_compile_by_folder(carom_bench)
file(GLOB peer_sources peers/*.cpp)
set_source_files_properties(${peer_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(peers/irrlicht.cpp PROPERTIES COMPILE_OPTIONS -std=c++17)

# These two are built apart, so that no other file sees the rest of their prefix's headers.
add_library(carom_bench_peers3 OBJECT ${prefixed_sources})
carom_target_defaults(carom_bench_peers3)
target_include_directories(carom_bench_peers3 PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(carom_bench_peers3 PRIVATE CAROM_EMBREE_MAJOR=${embree_VERSION_MAJOR})
target_link_libraries(carom_bench_peers3 PRIVATE carom::carom embree)
target_link_libraries(carom_bench PRIVATE carom_bench_peers3)
if(Jolt_FOUND)
  target_compile_definitions(carom_bench_peers3 PRIVATE CAROM_BENCH_HAS_JOLT)
  target_link_libraries(carom_bench_peers3 PRIVATE Jolt::Jolt)
  # Its package defines these for our Release build even if its own has neither, and Jolt then refuses to start.
  get_target_property(jolt_builds Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if(jolt_builds STREQUAL DISTRIBUTION)
    target_compile_options(carom_bench_peers3 PRIVATE -UJPH_DEBUG_RENDERER -UJPH_PROFILE_ENABLED)
  endif()
endif()
if(CAROM_PEERS)
  # A prefix brings its own, newer C++ library, which is found when the program starts.
  target_link_options(carom_bench PRIVATE LINKER:--allow-shlib-undefined)
endif()

# The peers are tuned to this machine. Carom is not: it is the library as shipped.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native CAROM_HAS_MARCH_NATIVE)
if(CAROM_HAS_MARCH_NATIVE)
  target_compile_options(carom_bench PRIVATE -march=native)
  target_compile_options(carom_bench_peers3 PRIVATE -march=native)
  set_source_files_properties(topics/batch.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
endif()

# Debian's pygame belongs to the system's Python, which need not come first in PATH.
find_program(CAROM_PYGAME_PYTHON python3 HINTS /usr/bin DOC "A Python that can import pygame")
target_compile_definitions(carom_bench PRIVATE
                           CAROM_PYGAME_PEER="'${CAROM_PYGAME_PYTHON}' '${CMAKE_CURRENT_SOURCE_DIR}/pygame_peer.py'")

add_custom_target(bench COMMAND carom_bench USES_TERMINAL)
