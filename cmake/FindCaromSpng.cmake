# Finds libspng as CaromSpng::spng. Debian ships no CMake package for it.
find_path(CaromSpng_INCLUDE_DIR spng.h)
find_library(CaromSpng_LIBRARY NAMES spng spng_static)
mark_as_advanced(CaromSpng_INCLUDE_DIR CaromSpng_LIBRARY)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(CaromSpng REQUIRED_VARS CaromSpng_LIBRARY CaromSpng_INCLUDE_DIR)

if(CaromSpng_FOUND AND NOT TARGET CaromSpng::spng)
  add_library(CaromSpng::spng UNKNOWN IMPORTED)
  set_target_properties(CaromSpng::spng PROPERTIES IMPORTED_LOCATION ${CaromSpng_LIBRARY}
                        INTERFACE_INCLUDE_DIRECTORIES ${CaromSpng_INCLUDE_DIR} INTERFACE_LINK_LIBRARIES ZLIB::ZLIB)
  # Without it, spng.h asks for a DLL on Windows. With it, a DLL's import library links too, so one need not know which.
  target_compile_definitions(CaromSpng::spng INTERFACE SPNG_STATIC)
endif()
