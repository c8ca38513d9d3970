# Finds libzstd as CaromZstd::zstd. Not every system has its CMake package, and the targets in it vary by version.
find_path(CaromZstd_INCLUDE_DIR zstd.h)
find_library(CaromZstd_LIBRARY NAMES zstd zstd_static)
mark_as_advanced(CaromZstd_INCLUDE_DIR CaromZstd_LIBRARY)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(CaromZstd REQUIRED_VARS CaromZstd_LIBRARY CaromZstd_INCLUDE_DIR)

if(CaromZstd_FOUND AND NOT TARGET CaromZstd::zstd)
  add_library(CaromZstd::zstd UNKNOWN IMPORTED)
  set_target_properties(CaromZstd::zstd PROPERTIES IMPORTED_LOCATION ${CaromZstd_LIBRARY}
                        INTERFACE_INCLUDE_DIRECTORIES ${CaromZstd_INCLUDE_DIR})
endif()
