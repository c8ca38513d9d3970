# The C interface, as a static library and as a shared one that shows nothing else.
file(GLOB capi_sources CONFIGURE_DEPENDS *.cpp)
set(capi_needs carom)
if(TARGET carom_io)
  file(GLOB_RECURSE capi_sources CONFIGURE_DEPENDS *.cpp)
  set(capi_needs carom_io)
endif()
add_library(carom_c_objects OBJECT ${capi_sources})
carom_target_defaults(carom_c_objects)
carom_compile_by_folder(carom_c_objects)
set_target_properties(carom_c_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(carom_c_objects PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(carom_c_objects PRIVATE ${capi_needs})
if(NOT MSVC)
  # Arrays of C structs are read as their C++ twins.
  target_compile_options(carom_c_objects PRIVATE -fno-strict-aliasing)
endif()
carom_optimise_less(carom_c_objects -O2)

# Xcode does not link a library that has only object files, so each also compiles this.
file(CONFIGURE OUTPUT anchor.cpp CONTENT "void carom_anchor() {}\n")

function(carom_add_c_library name kind)
  add_library(carom_${name} ${kind} $<TARGET_OBJECTS:carom_c_objects> ${CMAKE_CURRENT_BINARY_DIR}/anchor.cpp)
  carom_exact_floats(carom_${name})
  add_library(carom::${name} ALIAS carom_${name})
  set_target_properties(carom_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(carom_${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                     $<INSTALL_INTERFACE:include>)
  target_link_libraries(carom_${name} PRIVATE ${capi_needs})
endfunction()

carom_add_c_library(c_static STATIC)
if(NOT CAROM_BUILD_C_SHARED)
  return()
endif()

carom_add_c_library(c SHARED)
set_target_properties(carom_c PROPERTIES VERSION 1.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH} SOVERSION 1
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
include(CaromExports)
carom_export_c_functions(carom_c)
if(CAROM_BUILD_STANDALONE)
  include(CaromStandalone)
endif()
