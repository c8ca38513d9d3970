#pragma once
#include <algorithm>

#include "harness.hpp"
#include "peers/pair_finder.hpp"

namespace carom::bench {

/// The tuning called `usual`, or with --tune the quickest over a few frames of a copy of `crowd`.
template <class Box, class Moving>
Tuning<Box> choose_tuning(const Settings& settings, const std::vector<Tuning<Box>>& tunings, const std::string& usual,
                          const Moving& crowd) {
  if (!settings.tune) {
    const auto found = std::find_if(tunings.begin(), tunings.end(), [&](const auto& one) { return one.name == usual; });
    require(found != tunings.end(), "no tuning is called " + usual);
    return *found;
  }
  std::vector<double> medians;
  for (const Tuning<Box>& tuning : tunings) {
    Moving trial = crowd;
    const auto finder = tuning.make(trial.moving_boxes());
    std::vector<double> times(9);
    for (double& time : times) {
      trial.advance();
      time = milliseconds([&] { finder->find_pairs(trial.moving_boxes()); });
    }
    medians.push_back(median(times));
  }
  return tunings[static_cast<std::size_t>(std::min_element(medians.begin(), medians.end()) - medians.begin())];
}

}  // namespace carom::bench
