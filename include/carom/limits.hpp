// Input past one of these limits is refused with ErrorCode::limit_exceeded.
#pragma once
#include <cstddef>

namespace carom {

/// The largest magnitude of any coordinate, size or radius.
inline constexpr float kMaxCoordinate = 1e18f;
/// Bodies in a world.
inline constexpr std::size_t kMaxBodies = std::size_t{1} << 24;
/// The default of WorldOptions::max_pairs.
inline constexpr std::size_t kDefaultMaxPairs = 8'000'000;
/// Points in a polygon or a chain.
inline constexpr std::size_t kMaxPoints = std::size_t{1} << 20;
/// Parts of a compound, with those of any compounds among them.
inline constexpr std::size_t kMaxCompoundParts = std::size_t{1} << 16;
/// Levels of 3D compounds within compounds, the outermost included.
inline constexpr int kMaxCompoundDepth = 8;
/// Pixels along either side of a mask.
inline constexpr int kMaxMaskSide = 16'384;
/// Kinds of tile in a map.
inline constexpr std::size_t kMaxTiles = 65'535;
/// Layers in a map.
inline constexpr std::size_t kMaxLayers = 4'096;
/// The largest magnitude of a cell's column or row.
inline constexpr int kMaxCell = 1 << 28;
/// Cells across a field of view.
inline constexpr int kMaxViewCells = 1'024;
/// Triangles in a mesh, and its vertices.
inline constexpr std::size_t kMaxTriangles = std::size_t{1} << 27;
/// Points that a hull is made from.
inline constexpr std::size_t kMaxHullPoints = std::size_t{1} << 22;
/// A mesh's matrix may scale by at most this, and at least its inverse.
inline constexpr float kMaxScale = 1e9f;
/// Samples along either side of a height field.
inline constexpr std::size_t kMaxFieldSide = 16'385;
/// The chunks that one edit of voxels may reach.
inline constexpr std::size_t kMaxEditChunks = std::size_t{1} << 20;
/// The default of SnapshotOptions::max_memory, in bytes.
inline constexpr std::size_t kDefaultSnapshotMemory = std::size_t{1} << 28;
/// Threads of a world, or of a build.
inline constexpr int kMaxThreads = 256;

}  // namespace carom
