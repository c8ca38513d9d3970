#include "collide/3d/swept.hpp"

namespace carom {

Swept3::Swept3(const Scenery3& bodies, const Shape3& shape, const Pose3& pose, Vec3 way,
               std::optional<float> own_tolerance, const MeshKernels& mesh_kernels)
    : scenery(bodies),
      kernels(mesh_kernels),
      moving(convex_of(shape, pose, pose.position)),
      start(moving.bounds()),
      viewpoint(pose.position),
      by(widen(way)),
      distance(length(by)),
      size(largest(start.size())),
      rounding(1e-5 * size + 0x1p-22 * start.moved(widen(viewpoint)).magnitude() + 1e-12 * distance),
      // Below a millionth of the default lies the rounding of the arithmetic itself.
      tolerance(own_tolerance ? std::max<double>(*own_tolerance, 1e-6 * rounding) : rounding) {}

bool Swept3::is_buried(Point3 point, std::uint32_t except) const {
  const Convex3 spot = Convex3::capsule(point, point, 0);
  bool found = false;
  for_each_near(spot.bounds(), [&](const Piece3& piece) {
    found = found || (!piece.mesh && piece.body != except && touches(piece.convex, spot));
  });
  return found;
}

}  // namespace carom
