include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/carom)
get_property(libraries GLOBAL PROPERTY CAROM_BUNDLED_TARGETS)
list(APPEND libraries carom)

# What a program that links the static libraries must find again.
set(package_dependencies Threads)
if(NOT CAROM_HIGHWAY_HEADERS_ONLY AND NOT TARGET carom_hwy)
  list(APPEND package_dependencies hwy)
endif()
if(TARGET carom_io)
  list(APPEND libraries carom_io)
  if(NOT TARGET carom_zlib)
    list(APPEND package_dependencies ZLIB)
  endif()
  if(NOT TARGET carom_spng)
    list(APPEND package_dependencies CaromSpng)
  endif()
  if(NOT TARGET carom_pugixml)
    list(APPEND package_dependencies pugixml)
  endif()
  if(NOT TARGET carom_zstd)
    list(APPEND package_dependencies CaromZstd)
  endif()
endif()

if(TARGET carom_gpu)
  # Apart, so that only those who ask for it need Vulkan.
  install(TARGETS carom_gpu EXPORT carom-gpu-targets)
  install(EXPORT carom-gpu-targets NAMESPACE carom:: DESTINATION ${package_folder})
endif()
if(TARGET carom_c_static)
  list(APPEND libraries carom_c_static)
  include(CaromPkgConfig)
endif()
if(TARGET carom_c)
  list(APPEND libraries carom_c)
endif()

install(TARGETS ${libraries} EXPORT carom-targets)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/carom TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
if(TARGET carom_cli)
  if(BUILD_SHARED_LIBS)
    set_target_properties(carom_cli carom_io PROPERTIES INSTALL_RPATH
                          "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/../${CMAKE_INSTALL_LIBDIR}")
  endif()
  install(TARGETS carom_cli)
endif()

install(EXPORT carom-targets NAMESPACE carom:: DESTINATION ${package_folder})
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/carom-config.cmake.in carom-config.cmake
                              INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(carom-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/carom-config.cmake ${PROJECT_BINARY_DIR}/carom-config-version.cmake
              ${CMAKE_CURRENT_LIST_DIR}/FindCaromSpng.cmake ${CMAKE_CURRENT_LIST_DIR}/FindCaromZstd.cmake
        DESTINATION ${package_folder})
