if(NOT CAROM_INSTALL OR NOT TARGET carom_cli OR NOT TARGET carom_c OR CMAKE_CROSSCOMPILING)
  return()
endif()

add_test(NAME package
         COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/work
                 -DCONFIG=$<CONFIG> -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER}
                 -DC_COMPILER=${CMAKE_C_COMPILER} -DLIBDIR=${CMAKE_INSTALL_LIBDIR}
                 -DSCENE=${PROJECT_SOURCE_DIR}/examples/scenes/shapes.json
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/install_and_use.cmake)
set_tests_properties(package PROPERTIES LABELS package)
