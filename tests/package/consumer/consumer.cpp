// Uses both installed libraries, and succeeds only if they give the right answers.
#include <carom/carom.hpp>
#include <carom/gpu.hpp>
#include <carom/io.hpp>
#include <cstdio>

int main(int argc, char** argv) {
  if (argc != 2) return 1;
  carom::World world({.threads = 2});
  world.add({.shape = carom::Circle{2}, .position = {-1000, 0}});
  world.add({.shape = carom::Circle{2}, .position = {-997, 0}});
  if (!world.detect() || world.contacts().size() != 1 || world.contacts()[0].depth != 1) return 1;
#ifdef CAROM_HAS_GPU
  if (!carom::gpu::Detector().collect(world) || world.contacts().size() != 1) return 1;
#endif

  const carom::Result<carom::io::Scene> scene = carom::io::load_scene(argv[1]);
  if (!scene) {
    std::puts(scene.message().c_str());
    return 1;
  }
  return carom::io::add_scene(world, scene.value()) && world.detect() && world.contacts().size() > 1 ? 0 : 1;
}
