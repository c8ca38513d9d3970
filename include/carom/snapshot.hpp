#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "carom/body.hpp"
#include "carom/detail/shared.hpp"
#include "carom/limits.hpp"

namespace carom {

class Snapshot;

/// How a Snapshot becomes bytes, and how they are read back.
struct SnapshotOptions {
  /// Shapes that both sides hold. Of these, their parts and their scaled copies, only the content_hash() is written,
  /// and the reader must be given shapes of the same content. One that has been edited since is written whole.
  std::span<const Shape> known{};
  /// The same in 3D.
  std::span<const Shape3> known3{};
  /// If set, all its shapes are known too. It may be the level as both sides loaded it.
  const Snapshot* base = nullptr;
  /// The reader refuses bytes whose bodies, results and shapes would take more than about this much.
  std::size_t max_memory = kDefaultSnapshotMemory;
  /// Serves the work, and a snapshot that is read. Null stands for the heap.
  Allocator* allocator = nullptr;
};

/// Where two snapshots first differ.
struct Difference {
  /// It names nothing if they differ only in what is no body's. If `field` begins with "ball.", it is a ball's id.
  BodyId body{};
  /// Such as "position", "shape" or "touches"; "id" if only one has the body. It lasts as long as the program.
  const char* field = "";
};

/// A saved World, World3 or BallSimulation, in memory. It shares their polygons, masks, maps and meshes. Saving again
/// into the same snapshot reuses its memory, unless it has been copied. The allocator of what was saved must outlive
/// it.
class Snapshot {
 public:
  /// Reads what to_bytes() wrote, on any platform and in this release or an earlier one. The bytes may come from
  /// anyone. It fails with ErrorCode::bad_format if they are cut, damaged or of no state that a world can have; with
  /// limit_exceeded past `max_memory`; with unsupported if they need a later release; and with invalid_argument if they
  /// leave out a shape that is not known.
  static Result<Snapshot> from_bytes(std::span<const std::byte> bytes, const SnapshotOptions& options = {});

  /// Whether nothing has been saved into it. To restore such a one is an error, as is each call below.
  bool empty() const { return data_.get() == nullptr; }

  /// All that it holds, but that the last pairs are put in id order. The bytes are the same on every platform.
  Result<std::vector<std::byte>> to_bytes(const SnapshotOptions& options = {}) const;
  /// Writes the first that fit, and returns the count of all.
  Result<std::size_t> to_bytes(std::span<std::byte> out, const SnapshotOptions& options) const;

  /// The checksum() that the world or the simulation had when it was saved. `allocator` serves the work.
  Result<std::uint64_t> checksum(Allocator* allocator = nullptr) const;
  /// Compares all that a checksum covers: each body's own fields in id order, then each ball's, then what is no body's,
  /// and then ignored pairs, touches and triggers. Nothing if they agree. An error unless they are of one kind.
  Result<std::optional<Difference>> first_difference(const Snapshot& other, Allocator* allocator = nullptr) const;

 private:
  friend detail::Access;
  detail::Shared data_;
};

/// A hash of all that a shape is, whatever edits led to it. It is the same on every platform and in every release, and
/// is no defence against a forger. Large shapes keep theirs, and after an edit hash only the chunks that it reached.
Result<std::uint64_t> content_hash(const Shape& shape);
/// The same in 3D.
Result<std::uint64_t> content_hash(const Shape3& shape);

}  // namespace carom
