file(GLOB gpu_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.comp)
foreach(shader IN LISTS shaders)
  cmake_path(GET shader STEM name)
  add_custom_command(OUTPUT ${name}.spv.inc
                     COMMAND Vulkan::glslangValidator --quiet -V --target-env vulkan1.0 -x -o ${name}.spv.inc ${shader}
                     DEPENDS ${shader} shaders/shared.glsl VERBATIM)
  list(APPEND compiled_shaders ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv.inc)
endforeach()
add_custom_target(carom_shaders DEPENDS ${compiled_shaders})

add_library(carom_gpu STATIC ${gpu_sources})
add_library(carom::gpu ALIAS carom_gpu)
add_dependencies(carom_gpu carom_shaders)
carom_target_defaults(carom_gpu)
carom_compile_by_folder(carom_gpu)
set_target_properties(carom_gpu PROPERTIES EXPORT_NAME gpu POSITION_INDEPENDENT_CODE ON)
target_include_directories(carom_gpu PRIVATE ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(carom_gpu PUBLIC carom PRIVATE Vulkan::Vulkan)
if(NOT MSVC)
  # As in the core, whose classes it uses.
  target_compile_options(carom_gpu PRIVATE -fno-rtti)
endif()
