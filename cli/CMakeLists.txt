add_executable(
  carom_cli
  main.cpp answers.cpp check.cpp facts.cpp info.cpp map_facts.cpp render.cpp loaded_scene.cpp detection.cpp output.cpp text.cpp
  answers3.cpp info3.cpp ball_scene.cpp simulate.cpp demo/demo.cpp demo/sprite_art.cpp
  draw/map_art.cpp draw/mask_outline.cpp draw/picture.cpp draw/png_canvas.cpp draw/svg_canvas.cpp draw/view.cpp
  draw/camera.cpp draw/picture3.cpp draw/ray_shader.cpp)
carom_target_defaults(carom_cli)
carom_compile_by_folder(carom_cli)
set_target_properties(carom_cli PROPERTIES OUTPUT_NAME carom RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_include_directories(carom_cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(carom_cli PRIVATE carom::io CLI11::CLI11 CaromSpng::spng nlohmann_json::nlohmann_json)
if(TARGET carom_gpu)
  target_link_libraries(carom_cli PRIVATE carom::gpu)
  target_compile_definitions(carom_cli PRIVATE CAROM_HAS_GPU)
endif()
