// What the C tests share.
#ifndef CAROM_TESTS_CHECK_H
#define CAROM_TESTS_CHECK_H

#include <carom/carom.h>
#include <string.h>

/// Ends the program unless `holds`.
void check(int holds, const char* what, const char* file, int line);

#define CHECK(condition) check((condition) != 0, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == CAROM_OK)
#define FAILS(call, code, words) CHECK((call) == (code) && strstr(carom_error_message(), words))
#define COUNT(array) (sizeof(array) / sizeof *(array))

/// Within a thousandth.
int close_to(float value, float wanted);

carom_vec2 vec2(float x, float y);
carom_vec3 vec3(float x, float y, float z);
carom_placed at(const carom_shape* shape, float x, float y);
carom_placed3 at3(const carom_shape3* shape, carom_vec3 position);

// main() destroys what these make.
carom_shape* kept(carom_shape* shape);
carom_shape3* kept3(carom_shape3* shape);
carom_shape* circle(float radius);
carom_shape* box(float width, float height);
carom_shape3* sphere(float radius);
/// Its corners are the origin and `side` along each axis. Its faces are tagged 10 to 13.
carom_shape3* tetrahedron(float side);

carom_world* new_world(int32_t dimensions);
carom_id add(carom_world* world, carom_placed placed);
carom_id add3(carom_world* world, carom_placed3 placed);
carom_results detect(carom_world* world);

void test_conventions(void);
void test_crowds(void);
void test_destruction(void);
void test_files(void);
void test_frames(void);
void test_large(void);
void test_motion(void);
void test_netplay(void);
void test_shapes(void);
void test_solids(void);
void test_terrain(void);
void test_tour(void);
void test_world(void);
void test_world3(void);

#endif
