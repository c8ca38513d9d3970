#include "peers/irrlicht.hpp"

#include <irrlicht/irrlicht.h>

#include <memory>

namespace carom::bench {
namespace {

template <class T>
std::shared_ptr<T> owned(T* object) {
  if (!object) return nullptr;
  return {object, [](T* counted) { counted->drop(); }};
}

irr::core::vector3df to_irrlicht(const Coordinates& v) { return {v[0], v[1], v[2]}; }

}  // namespace

IrrlichtCaster irrlicht_caster(const std::vector<Coordinates>& vertices, const std::vector<std::uint16_t>& indices,
                               IrrlichtSelector kind) {
  irr::SIrrlichtCreationParameters parameters;
  parameters.DriverType = irr::video::EDT_NULL;
  parameters.LoggingLevel = irr::ELL_NONE;
  const auto device = owned(irr::createDeviceEx(parameters));
  if (!device) return nullptr;

  const auto buffer = owned(new irr::scene::SMeshBuffer);
  for (const Coordinates& vertex : vertices) buffer->Vertices.push_back({to_irrlicht(vertex), {}, {0}, {}});
  for (const std::uint16_t index : indices) buffer->Indices.push_back(index);
  const auto mesh = owned(new irr::scene::SMesh);
  mesh->addMeshBuffer(buffer.get());

  // With no scene node, it is spared a transform.
  irr::scene::ISceneManager* scene = device->getSceneManager();
  const auto selector =
      owned(kind == IrrlichtSelector::stock ? scene->createTriangleSelector(mesh.get(), nullptr)
                                            : scene->createOctreeTriangleSelector(mesh.get(), nullptr));
  return [device, selector, collisions = scene->getSceneCollisionManager()](const Coordinates& from,
                                                                            const Coordinates& to) {
    const irr::core::line3df line(to_irrlicht(from), to_irrlicht(to));
    irr::core::vector3df point;
    irr::core::triangle3df triangle;
    irr::scene::ISceneNode* node = nullptr;
    const bool hit = collisions->getCollisionPoint(line, selector.get(), point, triangle, node);
    return hit ? std::optional(point.getDistanceFrom(line.start) / line.getLength()) : std::nullopt;
  };
}

}  // namespace carom::bench
