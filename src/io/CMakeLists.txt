add_library(carom_io errors.cpp files.cpp json.cpp json_fields.cpp png.cpp scene.cpp scene_shapes.cpp scene_world.cpp
            sprites.cpp)
add_library(carom::io ALIAS carom_io)
carom_target_defaults(carom_io)
set_target_properties(carom_io PROPERTIES EXPORT_NAME io POSITION_INDEPENDENT_CODE ON)
target_include_directories(carom_io PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(carom_io PUBLIC carom
                      PRIVATE CaromSpng::spng ZLIB::ZLIB $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
