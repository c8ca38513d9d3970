#include "shapes/3d/mesh/mesh_instance.hpp"

#include "shapes/3d/mesh/mesh_inside.hpp"

namespace carom {

MeshInstance::MeshInstance(const Mesh& mesh, const Basis& basis, Vec3 origin)
    : position(origin),
      is_filled(has_inside(mesh)),
      is_one_sided(mesh.one_sided()),
      is_upright(is_identity(basis)),
      data(data_of(mesh)) {
  if (!is_upright) inverse = basis.inverse();
  const Point3 columns[] = {inverse.x_axis, inverse.y_axis, inverse.z_axis};
  for (int column = 0; column < 3; ++column) {
    for (int row = 0; row < 3; ++row) rough_inverse[column][row] = static_cast<float>(columns[column][row]);
  }
  const double most = largest(magnitudes(columns[0]) + magnitudes(columns[1]) + magnitudes(columns[2]));
  stretch = static_cast<float>(most);
  stretched_reach = static_cast<float>(std::clamp(most * basis(data->bounds).magnitude(), data->magnitude, 1e37));
  near_enough = static_cast<float>(64 * data->magnitude);
}

}  // namespace carom
