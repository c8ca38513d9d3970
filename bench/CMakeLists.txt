find_package(box2d CONFIG REQUIRED)
find_library(CAROM_CHIPMUNK chipmunk REQUIRED)
find_package(Bullet MODULE REQUIRED)
# Its package would add flags and libraries for exact arithmetic, which boxes do not need.
find_path(CAROM_CGAL_HEADERS CGAL/box_intersection_d.h REQUIRED)
find_package(embree 3 CONFIG REQUIRED)
find_library(CAROM_IRRLICHT Irrlicht REQUIRED)
find_file(CAROM_BUNNY bunny.obj PATH_SUFFIXES share/glmark2/models DOC "Stanford's bunny, from glmark2" REQUIRED)

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp output/*.cpp peers/*.cpp topics/*.cpp)
add_executable(carom_bench ${bench_sources} ${PROJECT_SOURCE_DIR}/cli/demo/sprite_art.cpp)
carom_target_defaults(carom_bench)
set_target_properties(carom_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_include_directories(carom_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/cli)
target_include_directories(carom_bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS} ${CAROM_CGAL_HEADERS})
target_link_libraries(carom_bench PRIVATE carom::io box2d::box2d ${CAROM_CHIPMUNK}
                      ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY} embree ${CAROM_IRRLICHT})
string(REPLACE GNU GCC compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
target_compile_definitions(carom_bench PRIVATE CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           CAROM_BINARY_DIR="${PROJECT_BINARY_DIR}" CAROM_COMPILER="${compiler}"
                           CAROM_BUNNY="${CAROM_BUNNY}")

# The peers' headers are heavy and their macros clash, so each stands alone.
carom_compile_by_folder(carom_bench)
file(GLOB peer_sources peers/*.cpp)
set_source_files_properties(${peer_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(peers/irrlicht.cpp PROPERTIES COMPILE_OPTIONS -std=c++17)

# The peers are tuned to this machine. Carom is not: it is the library as shipped.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native CAROM_HAS_MARCH_NATIVE)
if(CAROM_HAS_MARCH_NATIVE)
  target_compile_options(carom_bench PRIVATE -march=native)
  set_source_files_properties(topics/batch.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
endif()

# Debian's pygame belongs to the system's Python, which need not come first in PATH.
find_program(CAROM_PYGAME_PYTHON python3 HINTS /usr/bin DOC "A Python that can import pygame")
target_compile_definitions(carom_bench PRIVATE
                           CAROM_PYGAME_PEER="'${CAROM_PYGAME_PYTHON}' '${CMAKE_CURRENT_SOURCE_DIR}/pygame_peer.py'")

add_custom_target(bench COMMAND carom_bench USES_TERMINAL)
