# Compiles and links the C++ blocks of the README and the docs. Sanitizers would add nothing, since none of it runs.
if(CAROM_SANITIZE)
  return()
endif()

file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/README.md
     ${PROJECT_SOURCE_DIR}/docs/*.md)
if(NOT TARGET carom_gpu)
  list(REMOVE_ITEM pages docs/gpu.md)
endif()
file(CONFIGURE OUTPUT main.cpp CONTENT "int main() {}\n")
add_executable(carom_docs EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/main.cpp)
foreach(page IN LISTS pages)
  string(MAKE_C_IDENTIFIER ${page} name)
  add_custom_command(OUTPUT ${name}.cpp
                     COMMAND ${CMAKE_COMMAND} -DPAGE=${PROJECT_SOURCE_DIR}/${page} -DNAME=${name}
                             -P ${CMAKE_CURRENT_SOURCE_DIR}/page_to_source.cmake
                     DEPENDS ${PROJECT_SOURCE_DIR}/${page} page_to_source.cmake VERBATIM)
  target_sources(carom_docs PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
endforeach()
carom_target_defaults(carom_docs)
target_precompile_headers(carom_docs PRIVATE <carom/carom.hpp> <carom/io.hpp>)
target_link_libraries(carom_docs PRIVATE carom::io $<TARGET_NAME_IF_EXISTS:carom_gpu>)
if(NOT MSVC)
  # An example may name a value only to show it, and may return early.
  target_compile_options(carom_docs PRIVATE -O0 -Wno-unused -Wno-unused-parameter -Wno-shadow -Wno-return-type)
endif()

add_test(NAME docs COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --config $<CONFIG> --target carom_docs -j 1)
# The cost has it start first, since it is the longest.
set_tests_properties(docs PROPERTIES LABELS docs COST 100)
