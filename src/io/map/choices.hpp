// Applies the caller's choices of roles.
#pragma once
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "io/map/document.hpp"
#include "io/map/marks.hpp"

namespace carom::io {

struct Verdict {
  Roles roles{};
  Vec2 one_way{};
  bool pixel_perfect = false;
  /// As solid_mark(), where that is what made it solid.
  std::string_view solid_mark{};

  bool plays_a_role() const { return roles != Roles{}; }
  /// All that decides its Tile, as something to compare.
  auto key() const { return std::tuple(roles.solid, roles.opaque, roles.trigger, one_way.x, one_way.y, pixel_perfect); }
};

/// The choices for one role.
class RoleChoices {
 public:
  /// Refuses a layer's name that the map lacks, unless its choice is optional.
  RoleChoices(const char* role, const std::vector<MapChoice>& choices, const Document& document);

  struct Taking {
    bool by_choice = false;
    bool by_mark = false;

    explicit operator bool() const { return by_choice || by_mark; }
  };

  Taking takes(const Candidate& candidate, bool is_marked);
  /// Whether a choice takes the whole of this layer, even while it is empty.
  bool takes_all_of(const DocumentLayer& layer, bool is_marked = false) const;
  /// After every candidate has been seen, refuses a choice or an entry that took none of them.
  void check_all_were_used() const;

 private:
  struct Use {
    /// For each of the document's layers.
    std::vector<bool> in_layer;
    std::vector<bool> properties;
    std::vector<bool> names;
    std::vector<bool> tilesets;
    bool took_any = false;
  };

  std::vector<bool> find_layers(const MapChoice& choice) const;
  bool passes(const MapChoice& choice, Use& use, const Candidate& candidate) const;
  [[noreturn]] void refuse(const std::string& cause) const;

  const char* role_;
  const std::vector<MapChoice>& choices_;
  const Document& document_;
  std::vector<Use> uses_;
};

class Chooser {
 public:
  Chooser(const MapOptions& options, const Document& document);

  Verdict judge(const Candidate& candidate);
  Roles roles_of_whole(const DocumentLayer& layer) const;
  void check_all_were_used() const;

 private:
  RoleChoices solid_;
  RoleChoices opaque_;
  RoleChoices trigger_;
  RoleChoices one_way_;
  RoleChoices pixel_perfect_;
};

}  // namespace carom::io
