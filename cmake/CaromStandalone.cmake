# carom_standalone: the shared library's own objects, linked again with every library that they use inside, for a game
# to carry. It lies in standalone/ of the build folder, with the licences of what it holds.
enable_language(C)
add_library(carom_standalone SHARED $<TARGET_OBJECTS:carom_c_objects> $<TARGET_OBJECTS:carom_io> $<TARGET_OBJECTS:carom>
                                    ${CMAKE_CURRENT_BINARY_DIR}/anchor.cpp)
set(folder $<1:${PROJECT_BINARY_DIR}/standalone>)
set_target_properties(carom_standalone PROPERTIES OUTPUT_NAME carom_c LIBRARY_OUTPUT_DIRECTORY ${folder}
                      RUNTIME_OUTPUT_DIRECTORY ${folder} ARCHIVE_OUTPUT_DIRECTORY ${folder} SKIP_BUILD_RPATH ON
                      BUILD_WITH_INSTALL_NAME_DIR ON INSTALL_NAME_DIR @rpath)
carom_exact_floats(carom_standalone)
carom_export_c_functions(carom_standalone)
target_link_libraries(carom_standalone PRIVATE Threads::Threads)
if(WIN32)
  set_target_properties(carom_standalone PROPERTIES PREFIX "")
endif()
if(NOT APPLE AND NOT MSVC)
  target_link_options(carom_standalone PRIVATE -static-libstdc++ -static-libgcc -s LINKER:--gc-sections
                      LINKER:--no-undefined)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # libstdc++ brings its random_device along, and for that alone would need glibc 2.36.
  file(CONFIGURE OUTPUT arc4random.c CONTENT [[
#include <stdlib.h>
#include <unistd.h>
unsigned arc4random(void) { unsigned bits; if (getentropy(&bits, sizeof bits)) abort(); return bits; }
]])
  target_sources(carom_standalone PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/arc4random.c)
endif()

# Links the copy of `library` that this build made, or else its static `archive`. Debian has no archive of some, and for
# those, CAROM_SOURCE_DIR_<LIBRARY> names the source of the installed version, of which the further arguments are built.
function(carom_hold library archive)
  string(TOUPPER CAROM_SOURCE_DIR_${library} source)
  if(TARGET carom_${library})
    target_link_libraries(carom_standalone PRIVATE carom_${library})
  elseif(${source})
    list(TRANSFORM ARGN PREPEND ${${source}}/)
    file(GLOB files ${ARGN})
    add_library(carom_held_${library} STATIC ${files})
    set_target_properties(carom_held_${library} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_include_directories(carom_held_${library} PRIVATE ${${source}})
    target_link_libraries(carom_standalone PRIVATE carom_held_${library})
  else()
    find_library(CAROM_ARCHIVE_${library} ${CMAKE_STATIC_LIBRARY_PREFIX}${archive}${CMAKE_STATIC_LIBRARY_SUFFIX})
    if(NOT CAROM_ARCHIVE_${library})
      message(FATAL_ERROR "CAROM_BUILD_STANDALONE needs ${library} as a static library. See docs/building.md.")
    endif()
    target_link_libraries(carom_standalone PRIVATE ${CAROM_ARCHIVE_${library}})
  endif()
endfunction()

if(NOT CAROM_HIGHWAY_HEADERS_ONLY)
  carom_hold(hwy hwy hwy/targets.cc hwy/per_target.cc hwy/abort.cc)
endif()
carom_hold(spng spng spng/spng.c)
carom_hold(zlib z)
carom_hold(zstd zstd)
carom_hold(pugixml pugixml)
if(meshoptimizer IN_LIST CAROM_CODECS)
  carom_hold(meshoptimizer meshoptimizer src/indexcodec.cpp src/vertexcodec.cpp src/vertexfilter.cpp)
endif()
if(draco IN_LIST CAROM_CODECS)
  carom_hold(draco draco)
endif()

include(CaromLicences)
carom_write_licences(licences.txt)
file(READ ${CMAKE_CURRENT_BINARY_DIR}/licences.txt licences)
# Debian's notices only point to the first, and MinGW's runtime asks for the second.
file(GLOB notices /usr/share/common-licenses/Apache-2.0)
if(MINGW)
  file(GLOB notices ${notices} /usr/share/doc/mingw-w64-common/copyright)
endif()
foreach(notice IN LISTS notices)
  file(READ ${notice} text)
  string(REGEX MATCH "Apache-2.0|mingw-w64" name ${notice})
  string(APPEND licences "\n\n==== ${name} ====\n\n${text}")
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/standalone/licences.txt "${licences}")
