file(GLOB io_sources CONFIGURE_DEPENDS *.cpp map/*.cpp mesh/*.cpp scene/*.cpp)
add_library(carom_io ${io_sources})
add_library(carom::io ALIAS carom_io)
carom_target_defaults(carom_io)
carom_compile_by_folder(carom_io)
set_target_properties(carom_io PROPERTIES EXPORT_NAME io POSITION_INDEPENDENT_CODE ON)
target_include_directories(carom_io PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(carom_io PUBLIC carom
                      PRIVATE CaromSpng::spng ZLIB::ZLIB CaromZstd::zstd pugixml::pugixml
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:FastFloat::fast_float>)
carom_optimise_less(carom_io -O2)
