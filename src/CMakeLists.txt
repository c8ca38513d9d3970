set(core_layers base simd geometry broadphase shapes collide world character crowd balls destruction visibility saved)
list(TRANSFORM core_layers APPEND /*.cpp)
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS ${core_layers})
add_library(carom ${core_sources})
add_library(carom::carom ALIAS carom)
carom_target_defaults(carom)
carom_compile_by_folder(carom)
set_target_properties(carom PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(carom PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
                           PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(carom PRIVATE CAROM_VERSION="${PROJECT_VERSION}")
target_link_libraries(carom PRIVATE Threads::Threads hwy::hwy)
if(MSVC)
  target_compile_options(carom PRIVATE /GR-)
else()
  # The core needs no RTTI, but a game's UBSan rejects a shared_ptr that was made without it.
  # GCC would pack a point that was just stored as two doubles into one load, which stalls.
  target_compile_options(carom PRIVATE -fno-exceptions -fno-math-errno $<$<BOOL:${EMSCRIPTEN}>:-fno-rtti>
                         $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition -Wno-psabi -fno-tree-slp-vectorize>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # But these are written for that packing: each box is one small vector.
  set_source_files_properties(shapes/3d/mesh/bvh_builder.cpp shapes/3d/mesh/refit.cpp shapes/3d/mesh/sah_splitter.cpp
                              PROPERTIES COMPILE_OPTIONS -ftree-slp-vectorize)
endif()
if(CAROM_ZIG)
  # Its libc++ takes longer to read than most folders do.
  target_precompile_headers(carom PRIVATE <algorithm> <array> <atomic> <cmath> <functional> <memory> <mutex> <optional>
                            <span> <string> <variant> <vector>)
endif()
