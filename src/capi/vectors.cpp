#include "capi/handles.hpp"

using namespace carom;
using namespace carom::capi;

carom_status carom_dot(carom_vec2 a, carom_vec2 b, float* product) {
  return guarded([&] { given(product, "product") = dot(to_cpp(a), to_cpp(b)); });
}

carom_status carom_dot3(carom_vec3 a, carom_vec3 b, float* product) {
  return guarded([&] { given(product, "product") = dot(to_cpp(a), to_cpp(b)); });
}

carom_status carom_cross(carom_vec2 a, carom_vec2 b, float* product) {
  return guarded([&] { given(product, "product") = cross(to_cpp(a), to_cpp(b)); });
}

carom_status carom_cross3(carom_vec3 a, carom_vec3 b, carom_vec3* product) {
  return guarded([&] { given(product, "product") = to_c(cross(to_cpp(a), to_cpp(b))); });
}

carom_status carom_length(carom_vec2 v, float* length) {
  return guarded([&] { given(length, "length") = carom::length(to_cpp(v)); });
}

carom_status carom_length3(carom_vec3 v, float* length) {
  return guarded([&] { given(length, "length") = carom::length(to_cpp(v)); });
}

carom_status carom_normalise(carom_vec2 v, carom_vec2* unit) {
  return guarded([&] { given(unit, "unit") = to_c(normalise(to_cpp(v))); });
}

carom_status carom_normalise3(carom_vec3 v, carom_vec3* unit) {
  return guarded([&] { given(unit, "unit") = to_c(normalise(to_cpp(v))); });
}
