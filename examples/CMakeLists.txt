function(carom_add_example name)
  add_executable(${name} ${name}.cpp)
  carom_target_defaults(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_test(NAME ${name} COMMAND ${name} ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS examples)
endfunction()

carom_add_example(resting_box)
target_link_libraries(resting_box PRIVATE carom::carom)

carom_add_example(long_walk 3)
target_link_libraries(long_walk PRIVATE carom::carom)

if(CAROM_BUILD_IO)
  carom_add_example(platformer)
  target_compile_definitions(platformer PRIVATE LEVEL_FILE="${CMAKE_CURRENT_SOURCE_DIR}/maps/level.tmx")
  target_link_libraries(platformer PRIVATE carom::io)

  carom_add_example(walk3)
  target_compile_definitions(walk3 PRIVATE LEVEL_FILE="${CMAKE_CURRENT_SOURCE_DIR}/levels/courtyard.gltf")
  target_link_libraries(walk3 PRIVATE carom::io)

  carom_add_example(horde)
  target_compile_definitions(horde PRIVATE LEVEL_FILE="${CMAKE_CURRENT_SOURCE_DIR}/maps/keep.tmx")
  target_link_libraries(horde PRIVATE carom::io)
endif()

find_package(SDL2 2.0.10 CONFIG QUIET)
if(TARGET SDL2::SDL2)
  carom_add_example(balls --frames 60 --click 480,320)
  target_link_libraries(balls PRIVATE carom::carom SDL2::SDL2 Threads::Threads)
  # A pattern to pass makes CTest ignore the exit code, so the sanitizers' reports need one to fail.
  set_tests_properties(
    balls PROPERTIES ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_RENDER_DRIVER=software" TIMEOUT 120
                     PASS_REGULAR_EXPRESSION "^301 balls, 301 inside the box, 1 drawn in orange"
                     FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
else()
  message(STATUS "The balls example is left out: it needs SDL2.")
endif()
