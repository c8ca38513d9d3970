# The linker puts driver.cpp between Carom and Vulkan.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(WARNING "The tests of carom::gpu are left out: they need a linker with --wrap.")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(carom_gpu_tests ${sources})
carom_target_defaults(carom_gpu_tests)
carom_compile_by_folder(carom_gpu_tests)
target_compile_options(carom_gpu_tests PRIVATE -O0)
target_link_libraries(carom_gpu_tests PRIVATE carom::gpu carom_test_support Vulkan::Vulkan GTest::gtest_main)
foreach(function IN ITEMS AllocateMemory CmdDispatch CreateDevice CreateInstance DestroyInstance
                          EnumerateDeviceExtensionProperties GetPhysicalDeviceProperties QueueSubmit WaitForFences)
  target_link_options(carom_gpu_tests PRIVATE LINKER:--wrap=vk${function})
endforeach()

add_test(NAME gpu COMMAND carom_gpu_tests)
# Mesa's software driver then has subgroups of 4, where it otherwise has 8 or more.
add_test(NAME gpu-narrow COMMAND carom_gpu_tests --gtest_filter=Gpu.*Layout*)
set_tests_properties(gpu gpu-narrow PROPERTIES LABELS gpu)
set_tests_properties(gpu-narrow PROPERTIES ENVIRONMENT LP_NATIVE_VECTOR_WIDTH=128)
