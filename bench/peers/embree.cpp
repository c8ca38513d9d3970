#include "peers/embree.hpp"

#if CAROM_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <algorithm>
#include <atomic>
#include <cstring>

namespace carom::bench {
namespace {

std::atomic<ssize_t> embree_bytes{0};

RTCDevice new_device() {
  RTCDevice device = rtcNewDevice("threads=1");
  require(device != nullptr, "starting Embree");
  const auto fail = [](void*, RTCError, const char* message) { require(false, std::string("Embree: ") + message); };
  const auto count = [](void*, ssize_t bytes, bool) { return embree_bytes += bytes, true; };
  rtcSetDeviceErrorFunction(device, fail, nullptr);
  rtcSetDeviceMemoryMonitorFunction(device, count, nullptr);
  return device;
}

RTCDevice embree() {
  static RTCDevice device = new_device();
  return device;
}

// The quality of a scene that changes is that of the tree over its geometries.
RTCScene new_scene(bool robust, bool changes, RTCBuildQuality quality) {
  RTCScene scene = rtcNewScene(embree());
  rtcSetSceneFlags(scene, (robust ? RTC_SCENE_FLAG_ROBUST : RTC_SCENE_FLAG_NONE) |
                              (changes ? RTC_SCENE_FLAG_DYNAMIC : RTC_SCENE_FLAG_NONE));
  rtcSetSceneBuildQuality(scene, changes ? RTC_BUILD_QUALITY_LOW : quality);
  return scene;
}

RTCBuildQuality build_quality(EmbreeScene::Quality quality) {
  constexpr RTCBuildQuality kAll[] = {RTC_BUILD_QUALITY_LOW, RTC_BUILD_QUALITY_MEDIUM, RTC_BUILD_QUALITY_HIGH,
                                      RTC_BUILD_QUALITY_REFIT};
  return kAll[static_cast<int>(quality)];
}

RTCGeometry attach_new(RTCScene scene, RTCGeometryType type) {
  RTCGeometry geometry = rtcNewGeometry(embree(), type);
  rtcAttachGeometry(scene, geometry);
  rtcReleaseGeometry(geometry);
  return geometry;
}

RTCRayHit shot_along(const Segment3& segment) {
  const Vec3 from = segment.from, way = segment.to - from;
  RTCRayHit shot;
  shot.ray = {from.x, from.y, from.z, 0, way.x, way.y, way.z, 0, 1, ~0u, 0, 0};
  shot.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  return shot;
}

float fraction_of(unsigned geometry, float far) { return geometry == RTC_INVALID_GEOMETRY_ID ? kMiss : far; }

#if CAROM_EMBREE_MAJOR >= 4
using Context = RTCIntersectArguments;
constexpr bool kHasStreams = false;

Context new_context(bool coherent) {
  Context context;
  rtcInitIntersectArguments(&context);
  if (coherent) context.flags = RTC_RAY_QUERY_FLAG_COHERENT;
  return context;
}
void intersect_one(RTCScene scene, Context& context, RTCRayHit& shot) { rtcIntersect1(scene, &shot, &context); }
void intersect_stream(RTCScene, Context&, std::span<RTCRayHit>) { require(false, "Embree 4 has no streams"); }
template <class Packet>
using PacketCall = void (*)(const int*, RTCScene, Packet*, Context*);
template <class Packet>
void intersect_packet(PacketCall<Packet> call, const int* valid, RTCScene scene, Context& context, Packet& packet) {
  call(valid, scene, &packet, &context);
}
#else
using Context = RTCIntersectContext;
constexpr bool kHasStreams = true;

Context new_context(bool coherent) {
  Context context;
  rtcInitIntersectContext(&context);
  if (coherent) context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
  return context;
}
void intersect_one(RTCScene scene, Context& context, RTCRayHit& shot) { rtcIntersect1(scene, &context, &shot); }
void intersect_stream(RTCScene scene, Context& context, std::span<RTCRayHit> shots) {
  rtcIntersect1M(scene, &context, shots.data(), static_cast<unsigned>(shots.size()), sizeof(RTCRayHit));
}
template <class Packet>
using PacketCall = void (*)(const int*, RTCScene, Context*, Packet*);
template <class Packet>
void intersect_packet(PacketCall<Packet> call, const int* valid, RTCScene scene, Context& context, Packet& packet) {
  call(valid, scene, &context, &packet);
}
#endif

void cast_singly(RTCScene scene, Context& context, Volley& volley) {
  for (std::size_t i = 0; i < volley.segments.size(); ++i) {
    RTCRayHit shot = shot_along(volley.segments[i]);
    intersect_one(scene, context, shot);
    volley.fractions[i] = fraction_of(shot.hit.geomID, shot.ray.tfar);
  }
}

void cast_streams(RTCScene scene, Context& context, Volley& volley) {
  constexpr std::size_t kLength = 256;
  RTCRayHit shots[kLength];
  for (std::size_t first = 0; first < volley.segments.size(); first += kLength) {
    const std::size_t count = std::min(kLength, volley.segments.size() - first);
    for (std::size_t i = 0; i < count; ++i) shots[i] = shot_along(volley.segments[first + i]);
    intersect_stream(scene, context, {shots, count});
    for (std::size_t i = 0; i < count; ++i)
      volley.fractions[first + i] = fraction_of(shots[i].hit.geomID, shots[i].ray.tfar);
  }
}

template <class Packet>
void cast_packets(RTCScene scene, Context& context, Volley& volley, PacketCall<Packet> call) {
  Packet packet{};
  auto& ray = packet.ray;
  constexpr std::size_t kWidth = sizeof ray.tfar / sizeof(float);
  std::fill_n(ray.mask, kWidth, ~0u);
  for (std::size_t first = 0; first < volley.segments.size(); first += kWidth) {
    const std::size_t count = std::min(kWidth, volley.segments.size() - first);
    alignas(64) int valid[kWidth] = {};
    for (std::size_t i = 0; i < count; ++i) {
      const Vec3 from = volley.segments[first + i].from, way = volley.segments[first + i].to - from;
      ray.org_x[i] = from.x, ray.org_y[i] = from.y, ray.org_z[i] = from.z;
      ray.dir_x[i] = way.x, ray.dir_y[i] = way.y, ray.dir_z[i] = way.z;
      ray.tfar[i] = 1;
      packet.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
      valid[i] = -1;
    }
    intersect_packet(call, valid, scene, context, packet);
    for (std::size_t i = 0; i < count; ++i)
      volley.fractions[first + i] = fraction_of(packet.hit.geomID[i], ray.tfar[i]);
  }
}

}  // namespace

EmbreeScene::EmbreeScene(const Triangles& model, bool robust, Quality quality)
    : scene_(new_scene(robust, quality == Quality::refit, build_quality(quality))),
      geometries_{attach_new(scene_, RTC_GEOMETRY_TYPE_TRIANGLE)} {
  RTCGeometry mesh = geometries_[0];
  rtcSetGeometryBuildQuality(mesh, build_quality(quality));
  rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Vec3), model.vertices.size());
  void* indices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(std::uint32_t),
                                          model.indices.size() / 3);
  std::memcpy(indices, model.indices.data(), std::span(model.indices).size_bytes());
  set_vertices(model.vertices);
}

EmbreeScene::EmbreeScene(const EmbreeScene& prototype, bool robust, std::span<const Vec3> positions)
    : scene_(new_scene(robust, true, RTC_BUILD_QUALITY_LOW)), geometries_(positions.size()) {
  for (RTCGeometry& instance : geometries_) {
    instance = attach_new(scene_, RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(instance, prototype.scene_);
  }
  set_positions(positions);
}

EmbreeScene::~EmbreeScene() { rtcReleaseScene(scene_); }

void EmbreeScene::set_vertices(std::span<const Vec3> vertices) {
  RTCGeometry mesh = geometries_[0];
  std::memcpy(rtcGetGeometryBufferData(mesh, RTC_BUFFER_TYPE_VERTEX, 0), vertices.data(), vertices.size_bytes());
  rtcUpdateGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0);
  rtcCommitGeometry(mesh);
  rtcCommitScene(scene_);
}

void EmbreeScene::set_positions(std::span<const Vec3> positions) {
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const Transform3 transform{.position = positions[i]};
    rtcSetGeometryTransform(geometries_[i], 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &transform);
    rtcCommitGeometry(geometries_[i]);
  }
  rtcCommitScene(scene_);
}

void EmbreeScene::cast(Volley& volley, Casting casting) const {
  Context context = new_context(casting == Casting::coherent_packets || casting == Casting::coherent_stream);
  const auto has = [](RTCDeviceProperty property) { return rtcGetDeviceProperty(embree(), property) != 0; };
  if (casting == Casting::single) {
    cast_singly(scene_, context, volley);
  } else if (casting == Casting::stream || casting == Casting::coherent_stream) {
    cast_streams(scene_, context, volley);
  } else if (has(RTC_DEVICE_PROPERTY_NATIVE_RAY16_SUPPORTED)) {
    cast_packets(scene_, context, volley, rtcIntersect16);
  } else if (has(RTC_DEVICE_PROPERTY_NATIVE_RAY8_SUPPORTED)) {
    cast_packets(scene_, context, volley, rtcIntersect8);
  } else {
    cast_packets(scene_, context, volley, rtcIntersect4);
  }
}

EmbreeScene::Casting EmbreeScene::quickest_batch(const Volley& volley) const {
  // From the middle, since the top of a picture is mostly sky.
  const std::size_t count = std::min<std::size_t>(volley.segments.size(), 16'384);
  const std::span sampled = std::span(volley.segments).subspan((volley.segments.size() - count) / 32 * 16, count);
  Volley sample({sampled.begin(), sampled.end()});
  std::vector<std::pair<double, Casting>> trials;
  for (int round = 0; round < 3; ++round) {
    constexpr Casting kBatches[] = {Casting::packets, Casting::coherent_packets, Casting::stream,
                                    Casting::coherent_stream};
    for (const Casting casting : std::span(kBatches).first(kHasStreams ? 4 : 2))
      trials.emplace_back(milliseconds([&] { cast(sample, casting); }), casting);
  }
  return std::min_element(trials.begin(), trials.end())->second;
}

std::string EmbreeScene::version() { return "Embree " RTC_VERSION_STRING; }

double EmbreeScene::bytes_in_use() { return static_cast<double>(embree_bytes); }

const char* name_of(EmbreeScene::Casting casting) {
  constexpr const char* kNames[] = {"single rays", "packets", "coherent packets", "streams", "coherent streams"};
  return kNames[static_cast<int>(casting)];
}

}  // namespace carom::bench
