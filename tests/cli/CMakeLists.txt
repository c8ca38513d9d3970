# These tests start the tool through a POSIX shell, and read its pictures and their inputs with libpng.
find_package(PNG QUIET)
if(NOT UNIX OR NOT PNG_FOUND)
  message(WARNING "The tests of the carom tool are left out: they need a POSIX system and libpng.")
  return()
endif()

add_executable(carom_cli_tests tool.cpp check_test.cpp queries_test.cpp tool_test.cpp real_files_test.cpp
                               simulate_test.cpp three_d_test.cpp device_test.cpp)
carom_target_defaults(carom_cli_tests)
carom_compile_by_folder(carom_cli_tests)
add_dependencies(carom_cli_tests carom_cli)
target_compile_definitions(carom_cli_tests PRIVATE CAROM_TOOL="$<TARGET_FILE:carom_cli>"
                           CAROM_HAS_GPU=$<TARGET_EXISTS:carom_gpu> CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(carom_cli_tests PRIVATE carom::io carom_test_files GTest::gtest_main PNG::PNG
                      nlohmann_json::nlohmann_json)
# Their time is spent in the tool, so optimising them would only slow the build.
target_compile_options(carom_cli_tests PRIVATE -O0)
add_test(NAME cli COMMAND carom_cli_tests)
set_tests_properties(cli PROPERTIES LABELS cli)
