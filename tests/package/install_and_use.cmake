# Installs Carom, moves the install, and then uses it as another project would.
function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE ${WORK})
run(${CMAKE_COMMAND} --install ${BUILD} --config ${CONFIG} --prefix ${WORK}/installed)
file(RENAME ${WORK}/installed ${WORK}/moved)
run(${WORK}/moved/bin/carom check ${SCENE})
run(${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_LIST_DIR}/consumer ${WORK}/consumer
    --build-generator ${GENERATOR} --build-options -DCMAKE_PREFIX_PATH=${WORK}/moved -DCMAKE_CXX_COMPILER=${COMPILER}
    --test-command consumer ${SCENE})
run(${WORK}/consumer/c_consumer ${SCENE})

find_program(PKG_CONFIG NAMES pkg-config pkgconf REQUIRED)
set(ENV{PKG_CONFIG_PATH} ${WORK}/moved/${LIBDIR}/pkgconfig)
file(READ ${CMAKE_CURRENT_LIST_DIR}/../../docs/c.md page)
string(REGEX REPLACE ".*```c\n([^`]*)```.*" "\\1" example "${page}")
file(WRITE ${WORK}/example.c "${example}")
foreach(package IN ITEMS carom carom-static)
  execute_process(COMMAND ${PKG_CONFIG} --cflags --libs ${package} OUTPUT_VARIABLE flags COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(flags UNIX_COMMAND "${flags}")
  foreach(source IN ITEMS ${CMAKE_CURRENT_LIST_DIR}/consumer/consumer.c ${WORK}/example.c)
    run(${C_COMPILER} -std=c99 -Wall -Werror ${source} ${flags} -Wl,-rpath,${WORK}/moved/${LIBDIR} -o ${WORK}/${package})
    run(${WORK}/${package} ${SCENE})
  endforeach()
endforeach()
