// Embree 4 where the build found it, or else 3, on the calling thread.
#pragma once
#include <vector>

#include "models.hpp"
#include "volley.hpp"

struct RTCSceneTy;
struct RTCGeometryTy;

namespace carom::bench {

class EmbreeScene {
 public:
  /// `high` splits triangles among nodes. With `refit`, set_vertices() keeps the tree.
  enum class Quality { low, medium, high, refit };
  /// Packets are as wide as the machine's vectors. The coherent forms tell Embree that neighbouring rays are alike.
  /// Only Embree 3 has streams.
  enum class Casting { single, packets, coherent_packets, stream, coherent_stream };

  /// Robust mode is the nearest that Embree has to watertight.
  EmbreeScene(const Triangles& model, bool robust, Quality quality);
  /// Of instances, with the settings that Embree advises for a scene that changes every frame.
  EmbreeScene(const EmbreeScene& prototype, bool robust, std::span<const Vec3> positions);
  EmbreeScene(const EmbreeScene&) = delete;
  EmbreeScene& operator=(const EmbreeScene&) = delete;
  ~EmbreeScene();

  void set_vertices(std::span<const Vec3> vertices);
  void set_positions(std::span<const Vec3> positions);
  void cast(Volley& volley, Casting casting) const;
  /// Of the forms that take many rays at once.
  Casting quickest_batch(const Volley& volley) const;

  /// Such as "Embree 4.4.1".
  static std::string version();
  /// What all scenes hold now.
  static double bytes_in_use();

 private:
  RTCSceneTy* scene_;
  /// The scene owns them.
  std::vector<RTCGeometryTy*> geometries_;
};

const char* name_of(EmbreeScene::Casting casting);

}  // namespace carom::bench
