# carom._core. In a plain build the package is put together in python/ of the build folder, for the tests.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
Python_add_library(carom_python MODULE WITH_SOABI ${sources})
carom_target_defaults(carom_python)
carom_compile_by_folder(carom_python)
set(package ${PROJECT_BINARY_DIR}/python/carom)
set_target_properties(carom_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY $<1:${package}>
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_link_libraries(carom_python PRIVATE carom::io pybind11::headers)
if(NOT MSVC)
  # The work is done in the core, so more optimising here would only slow the build.
  target_compile_options(carom_python PRIVATE -fno-strict-aliasing $<$<CONFIG:Release>:-Og>)
  target_link_options(carom_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
endif()

if(SKBUILD)
  include(CaromLicences)
  carom_write_licences(licences.txt)
  install(TARGETS carom_python DESTINATION carom COMPONENT python)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/licences.txt DESTINATION carom COMPONENT python)
  return()
endif()
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/carom carom/*.py carom/*.pyi carom/py.typed)
foreach(module IN LISTS modules)
  configure_file(carom/${module} ${package}/${module} COPYONLY)
endforeach()
