#include "world/layer_search.hpp"

namespace carom {

void LayeredSet::assign(const FilterClasses& classes, Members members, bool as_one_layer) {
  all_ = {members.empty() ? 0 : classes.in_use(), members.size(), members.data()};
  count_ = as_one_layer ? 1 : classes.layer_count();
  is_dealt_ = count_ <= 1;
  layers_[0] = all_;
  if (is_dealt_) return;
  std::size_t sizes[FilterClasses::kMostClasses] = {};
  const bool is_everyone = members.size() == classes.active_count();
  for (const std::uint32_t body : is_everyone ? Members() : members) ++sizes[classes.class_of(body)];
  std::fill_n(layers_, count_, Layer{});
  all_.classes = 0;
  for_each_class(classes.in_use(), [&](std::size_t id) {
    const std::size_t size = is_everyone ? classes.class_size(id) : sizes[id];
    if (size == 0) return;
    Layer& layer = layers_[classes.layer_of(id)];
    layer.size += size;
    layer.classes |= ClassSet{1} << id;
    all_.classes |= layer.classes;
    if (layer.size == all_.size) layer.first = all_.first, is_dealt_ = true;
  });
}

bool LayeredSet::deal(const FilterClasses& classes) {
  if (is_dealt_) return true;
  if (!dealt_.reserve_loosely(all_.size)) return false;
  std::uint32_t *ends[FilterClasses::kMostLayers], *first = dealt_.data();
  for (std::size_t i = 0; i < count_; first += layers_[i++].size) layers_[i].first = ends[i] = first;
  CAROM_UNROLL for (const std::uint32_t body : all_.members()) * ends[classes.layer_of(classes.class_of(body))]++ =
      body;
  is_dealt_ = true;
  return true;
}

template <int N>
bool LayerSearch<N>::reserve(std::size_t count) {
  if (!together_.reserve(count)) return false;
  if (classes_.layer_count() <= 1) return true;
  if (!indexes_.resize(std::max(indexes_.size(), classes_.layer_count()))) return false;
  for (std::size_t i = 0; i < classes_.layer_count(); ++i) {
    if (!indexes_[i].reserve(std::min(count, classes_.layer_size(i)))) return false;
  }
  return true;
}

template <int N>
bool LayerSearch<N>::find(LayeredSet& set, const Search& search, FunctionRef<void()> restart) {
  const Layer& all = set.all();
  if (!classes_.may_meet(all.classes, all.classes)) return true;
  const auto is_everyone = [&](const Layer& layer) { return layer.size == all.size; };
  const bool is_one_layer = std::any_of(set.layers().begin(), set.layers().end(), is_everyone);
  const float together = kStartCycles + kSweepCycles * static_cast<float>(all.size);
  const float by_layer = is_one_layer ? 0 : cost_by_layer(set.layers());
  wait_ -= wait_ > 0 ? 1 : 0;
  if (is_one_layer || (wait_ == 0 && by_layer > kLookUpFactor * together)) {
    const std::size_t budget = is_one_layer ? SIZE_MAX : static_cast<std::size_t>((by_layer - together) / kDropCycles);
    const FilteringSink sink(classes_, all.classes, all.classes, search.sink, budget);
    if (!broad_.build(together_, all.members(), {.pairs = true, .keep = false}, search.into(sink))) return false;
    if (!sink.is_over_budget()) return true;
    wait_ = kSearchesBetweenTries;
    restart();
  }
  return set.deal(classes_) && find_by_layer(set.layers(), search);
}

template <int N>
bool LayerSearch<N>::streams_past(const Layer& held, const Layer& streamed) const {
  const bool is_smaller = held.size != streamed.size ? held.size < streamed.size : &held < &streamed;
  return is_smaller && classes_.may_meet(held.classes, streamed.classes);
}

template <int N>
float LayerSearch<N>::cost_by_layer(std::span<const Layer> layers) const {
  float total = 0;
  for (const Layer& layer : layers) {
    float cycles = 0;
    for (const Layer& other : layers) {
      if (!streams_past(layer, other)) continue;
      total += kStartCycles + static_cast<float>(other.size) * BroadPhase::probe_cost(other.size, layer.size);
      cycles = kIndexCycles;
    }
    if (classes_.may_meet(layer.classes, layer.classes)) cycles = kSweepCycles;
    if (cycles > 0) total += kStartCycles + cycles * static_cast<float>(layer.size);
  }
  return total;
}

template <int N>
bool LayerSearch<N>::find_by_layer(std::span<const Layer> layers, const Search& search) {
  if (!indexes_.resize(std::max(indexes_.size(), layers.size()))) return false;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const Layer& layer = layers[i];
    const FilteringSink within(classes_, layer.classes, layer.classes, search.sink);
    Search own = search.into(within);
    for (const Layer& other : layers) {
      if (streams_past(layer, other) && other.size > own.probers.size()) own.probers = other.members();
    }
    const BuildGoal goal{.pairs = classes_.may_meet(layer.classes, layer.classes), .keep = !own.probers.empty()};
    if (!goal.pairs && !goal.keep) continue;
    if (!broad_.build(indexes_[i], layer.members(), goal, own)) return false;
    for (const Layer& other : layers) {
      if (!streams_past(layer, other)) continue;
      const FilteringSink between(classes_, layer.classes, other.classes, search.sink);
      if (!broad_.find_against(indexes_[i], other.members(), search.into(between))) return false;
    }
  }
  return true;
}

template class LayerSearch<2>;
template class LayerSearch<3>;

}  // namespace carom
