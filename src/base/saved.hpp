// What stands behind a Snapshot.
#pragma once
#include "base/checks.hpp"
#include "base/copier.hpp"
#include "base/shared_block.hpp"
#include "carom/snapshot.hpp"

namespace carom {

enum class SavedKind : std::uint8_t { world, balls, world3 };

struct Saved : detail::SharedBlock {
  SavedKind kind{};
};

/// Calls list(saved, copier), on the snapshot's own block if that will do. If memory runs out the snapshot stays.
template <class Block, class List>
Status save_into(Snapshot& snapshot, Allocator* allocator, const List& list) {
  detail::Shared& owner = detail::Access::handle(snapshot);
  auto* old = owner.get() ? if_unshared<Saved>(owner) : nullptr;
  const bool reuses = old && old->kind == Block::kKind && old->allocator == allocator;
  detail::Shared fresh;
  Block* saved = reuses ? static_cast<Block*>(old) : make_shared_block<Block>(allocator, fresh);
  if (!saved || !Copier::copy_all(Copier::Direction::save, [&](Copier& copy) { list(*saved, copy); }))
    return out_of_memory();
  saved->kind = Block::kKind;
  if (!reuses) owner = std::move(fresh);
  return {};
}

template <class Block, class List>
Status restore_from(const Snapshot& snapshot, const List& list) {
  const auto* saved = block_of<Saved>(snapshot);
  if (!saved) return {ErrorCode::invalid_argument, "the snapshot is empty"};
  if (saved->kind != Block::kKind) {
    constexpr const char* kNames[] = {"a world", "a ball simulation", "a 3D world"};
    return {ErrorCode::invalid_argument, std::string("the snapshot is of ") + kNames[static_cast<int>(saved->kind)] +
                                             ", not of " + kNames[static_cast<int>(Block::kKind)]};
  }
  const auto list_saved = [&](Copier& copy) { list(static_cast<const Block&>(*saved), copy); };
  return Copier::copy_all(Copier::Direction::restore, list_saved) ? Status() : out_of_memory();
}

}  // namespace carom
