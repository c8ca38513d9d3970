#include <carom/carom.hpp>

int main() {
  carom::World world;
  for (int i = 0; i < 1000; ++i) world.add({.shape = carom::Circle{2}, .position = {3 * static_cast<float>(i), 0}});
  return world.detect() && world.contacts().size() == 999 && world.contacts()[0].depth == 1 ? 0 : 1;
}
