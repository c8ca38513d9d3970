#include "peers/jolt.hpp"

#ifdef CAROM_BENCH_HAS_JOLT
// It must come before Jolt's other headers.
#include <Jolt/Jolt.h>
//
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include "volley.hpp"

namespace carom::bench {
namespace {

void start_jolt() {
  if (JPH::Factory::sInstance) return;
  JPH::RegisterDefaultAllocator();
  JPH::Factory::sInstance = new JPH::Factory;
  JPH::RegisterTypes();
}

JPH::Vec3 to_jolt(Vec3 v) { return {v.x, v.y, v.z}; }

JPH::RefConst<JPH::Shape> to_jolt(const Shape3& shape) {
  if (const auto* sphere = shape.as<Sphere>()) return new JPH::SphereShape(sphere->radius);
  if (const auto* box = shape.as<Box3>())
    return new JPH::BoxShape(JPH::Vec3(box->width, box->height, box->depth) / 2, 0);
  const auto* capsule = shape.as<Capsule3>();
  require(capsule != nullptr, "Jolt is given a sphere, a box or a capsule");
  return new JPH::CapsuleShape((capsule->to.y - capsule->from.y) / 2, capsule->radius);
}

class OneBody final : public JoltScenery {
 public:
  OneBody(const JPH::ShapeSettings& settings, JPH::EBackFaceMode backs) : backs_(backs) {
    const JPH::ShapeSettings::ShapeResult made = settings.Create();
    require(made.IsValid(), made.HasError() ? made.GetError().c_str() : "Jolt builds its shape");
    shape_ = made.Get();
    layers_.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
    system_.Init(16, 0, 16, 16, layers_, broad_filter_, pair_filter_);
    const JPH::BodyCreationSettings body(shape_, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), JPH::EMotionType::Static,
                                         0);
    system_.GetBodyInterfaceNoLock().CreateAndAddBody(body, JPH::EActivation::DontActivate);
    system_.OptimizeBroadPhase();
  }

  void cast_rays(std::span<const Segment3> rays, std::span<float> fractions) const override {
    for (std::size_t i = 0; i < rays.size(); ++i) {
      JPH::RayCastResult result;
      const JPH::RRayCast ray(to_jolt(rays[i].from), to_jolt(rays[i].to - rays[i].from));
      fractions[i] = system_.GetNarrowPhaseQueryNoLock().CastRay(ray, result) ? result.mFraction : kMiss;
    }
  }

  void sweep(const Shape3& shape, std::span<const Segment3> paths, std::span<float> fractions) const override {
    const JPH::RefConst<JPH::Shape> moving = to_jolt(shape);
    JPH::ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = backs_;
    for (std::size_t i = 0; i < paths.size(); ++i) {
      const JPH::Vec3 start = to_jolt(paths[i].from), by = to_jolt(paths[i].to - paths[i].from);
      JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> nearest;
      system_.GetNarrowPhaseQueryNoLock().CastShape({moving, JPH::Vec3::sOne(), JPH::RMat44::sTranslation(start), by},
                                                    settings, start, nearest);
      fractions[i] = nearest.HadHit() ? nearest.mHit.mFraction : kMiss;
    }
  }

  void collide(const Shape3& shape, std::span<const Segment3> paths, std::span<float> depths) const override {
    const JPH::RefConst<JPH::Shape> standing = to_jolt(shape);
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = backs_;
    for (std::size_t i = 0; i < paths.size(); ++i) {
      JPH::ClosestHitCollisionCollector<JPH::CollideShapeCollector> deepest;
      JPH::CollisionDispatch::sCollideShapeVsShape(standing, shape_, JPH::Vec3::sOne(), JPH::Vec3::sOne(),
                                                   JPH::Mat44::sTranslation(to_jolt(paths[i].to)),
                                                   JPH::Mat44::sIdentity(), {}, {}, settings, deepest);
      depths[i] = deepest.HadHit() ? deepest.mHit.mPenetrationDepth : 0;
    }
  }

  void add_walkers(const Shape3& shape, std::span<const Vec3> places) override {
    JPH::CharacterVirtualSettings settings;
    settings.mShape = to_jolt(shape);
    for (const Vec3 place : places)
      walkers_.emplace_back(new JPH::CharacterVirtual(&settings, to_jolt(place), JPH::Quat::sIdentity(), &system_));
  }

  std::size_t walk(std::span<const Vec3> velocities, float seconds) override {
    std::size_t standing = 0;
    for (std::size_t i = 0; i < walkers_.size(); ++i) {
      walkers_[i]->SetLinearVelocity(to_jolt(velocities[i]));
      walkers_[i]->ExtendedUpdate(seconds, {0, -9.8f, 0}, {}, {}, {}, {}, {}, scratch_);
      standing += walkers_[i]->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround ? 1 : 0;
    }
    return standing;
  }

 private:
  JPH::EBackFaceMode backs_;
  JPH::RefConst<JPH::Shape> shape_;
  JPH::BroadPhaseLayerInterfaceTable layers_{1, 1};
  JPH::ObjectVsBroadPhaseLayerFilter broad_filter_;
  JPH::ObjectLayerPairFilter pair_filter_;
  JPH::PhysicsSystem system_;
  JPH::TempAllocatorImpl scratch_{1 << 24};
  std::vector<JPH::Ref<JPH::CharacterVirtual>> walkers_;
};

}  // namespace

std::unique_ptr<JoltScenery> JoltScenery::of_mesh(const Triangles& model) {
  start_jolt();
  JPH::MeshShapeSettings settings;
  for (const Vec3 vertex : model.vertices) settings.mTriangleVertices.emplace_back(vertex.x, vertex.y, vertex.z);
  for (std::size_t i = 0; i < model.indices.size(); i += 3)
    settings.mIndexedTriangles.emplace_back(model.indices[i], model.indices[i + 1], model.indices[i + 2], 0);
  settings.Sanitize();
  // Carom's triangles are two-sided.
  return std::make_unique<OneBody>(settings, JPH::EBackFaceMode::CollideWithBackFaces);
}

std::unique_ptr<JoltScenery> JoltScenery::of_heights(std::size_t side, std::span<const float> heights) {
  start_jolt();
  const JPH::HeightFieldShapeSettings settings(heights.data(), JPH::Vec3::sZero(), JPH::Vec3::sOne(),
                                               static_cast<JPH::uint32>(side));
  return std::make_unique<OneBody>(settings, JPH::EBackFaceMode::IgnoreBackFaces);
}

}  // namespace carom::bench

#else

namespace carom::bench {

std::unique_ptr<JoltScenery> JoltScenery::of_mesh(const Triangles&) { return nullptr; }
std::unique_ptr<JoltScenery> JoltScenery::of_heights(std::size_t, std::span<const float>) { return nullptr; }

}  // namespace carom::bench

#endif
