#include <bit>

#include "base/stopwatch.hpp"
#include "gpu/mirror.hpp"
#include "gpu/programs.hpp"
#include "gpu/submission.hpp"
#include "world/2d/world.hpp"

namespace carom::gpu {
namespace {

constexpr std::size_t kKeyBytes = sizeof(std::uint64_t);
/// The device's counts must not wrap around.
constexpr std::size_t kMostPairs = std::size_t{1} << 30;

}  // namespace

struct Detector::State {
  Status open(const Options& options) {
    CAROM_TRY(device.open(options.device));
    CAROM_TRY(programs.build());
    return submission.prepare();
  }

  Status wait() {
    Stopwatch watch(true);
    const Status status = submission.wait(under_way);
    under_way.wait_ms += watch.lap();
    return status;
  }

  Status submit(WorldState<2>& world) {
    CAROM_TRY(wait());
    Stopwatch watch(true);
    const Result<Upload> upload = mirror.stage(world);
    Status status = upload.status();
    if (status) status = make_room(upload.value(), world.max_pairs);
    if (status) status = run(upload.value());
    if (!status) mirror.forget();
    under_way.pack_ms += watch.lap();
    if (upload) under_way.uploaded_bytes += upload.value().bytes;
    ++under_way.passes;
    return status;
  }

  Status make_room(const Upload& upload, std::size_t max_pairs) {
    const std::size_t members = upload.member_count, keys = std::bit_ceil(std::max<std::size_t>(members, kScanTile));
    CAROM_TRY(stores.reserve(Store::control, kControlBytes));
    CAROM_TRY(stores.reserve(Store::starts, (keys + 1 + keys / kScanTile) * sizeof(std::uint32_t)));
    for (const Store store : {Store::places, Store::sorted_positions, Store::sorted_halves, Store::sorted_tags}) {
      CAROM_TRY(stores.reserve(store, members * sizeof(Vec2)));
    }
    const std::size_t pairs = std::max(std::exchange(pairs_wanted, 0), members / 2);
    CAROM_TRY(stores.reserve(Store::pairs, pairs * kKeyBytes));
    CAROM_TRY(stores.reserve(Store::results, sizeof(ResultHeader) + pairs * kKeyBytes));
    const std::size_t room = std::min(stores[Store::pairs].bytes, stores[Store::results].bytes - sizeof(ResultHeader));
    constants = {.member_count = upload.member_count,
                 .has_member_list = upload.has_member_list,
                 .last_key = static_cast<std::uint32_t>(keys - 1),
                 .level_offset = bits_as<std::uint32_t>(upload.usual_half_size) & 0xFF'FFFF,
                 .pair_capacity = static_cast<std::uint32_t>(room / kKeyBytes),
                 .max_pairs = static_cast<std::uint32_t>(std::min(max_pairs, kMostPairs)),
                 .argument = 0};
    return {};
  }

  Status run(const Upload& upload) {
    CAROM_TRY(submission.begin());
    const VkCommandBuffer commands = submission.commands();
    const auto step = [&](Shader shader, std::size_t invocations, std::uint32_t argument = 0) {
      constants.argument = argument;
      programs.dispatch(commands, shader, constants, invocations);
      submission.barrier();
    };
    programs.bind(commands, stores);
    for (const auto& [to, range] : std::span(upload.copies).first(upload.copy_count)) {
      vkCmdCopyBuffer(commands, stores[Store::staged].handle, stores[to].handle, 1, &range);
    }
    step(Shader::update, upload.listed, upload.listed);
    submission.mark(Submission::Mark::uploaded);

    const std::size_t keys = std::size_t{constants.last_key} + 1, scanners = keys / kScanTile * kGroupSize;
    vkCmdFillBuffer(commands, stores[Store::control].handle, 0, kControlBytes, 0);
    vkCmdFillBuffer(commands, stores[Store::starts].handle, 0, keys * sizeof(std::uint32_t), 0);
    submission.barrier();
    step(Shader::bin, upload.member_count);
    step(Shader::scan, scanners, 0), step(Shader::scan, kGroupSize, 1), step(Shader::scan, scanners, 2);
    step(Shader::sort, upload.member_count);
    step(Shader::sweep, upload.member_count);
    submission.mark(Submission::Mark::computed);

    step(Shader::deliver, constants.pair_capacity);
    submission.mark(Submission::Mark::delivered);
    return submission.start();
  }

  Status collect(WorldState<2>& world, const DetectOptions& options) {
    for (bool must_submit = !mirror.is_current(world);; must_submit = true) {
      if (must_submit) CAROM_TRY(submit(world));
      CAROM_TRY(wait());
      ResultHeader found;
      std::memcpy(&found, stores[Store::results].mapped, sizeof found);
      const std::size_t total = std::size_t{found.touching} + found.undecided;
      if (found.touching > world.max_pairs) return finish(world, options, FoundPairs{.too_many = true});
      if (found.is_crowded || total > kMostPairs) return finish(world, options, std::nullopt);
      // Past the limit that it was given, the device stops looking.
      if (total <= constants.pair_capacity && found.touching <= constants.max_pairs) {
        const auto* keys = reinterpret_cast<const std::uint64_t*>(stores[Store::results].mapped + sizeof found);
        return finish(world, options, FoundPairs{{keys, found.touching}, {keys + found.touching, found.undecided}});
      }
      pairs_wanted = total;
    }
  }

  /// With nothing found, the CPU searches.
  Status finish(WorldState<2>& world, const DetectOptions& options, const std::optional<FoundPairs>& found) {
    Stopwatch watch(true);
    const Status status = detect(world, options, found ? &*found : nullptr);
    under_way.finish_ms = watch.lap();
    under_way.used_cpu = !found;
    return status;
  }

  // The last is destroyed first, and waits for the device.
  Device device;
  Stores stores{device};
  Programs programs{device};
  Submission submission{device};

  Mirror mirror{stores};
  PassConstants constants{};
  /// Set when the pairs did not fit.
  std::size_t pairs_wanted = 0;
  Report under_way, last;
};

Detector::Detector(const Options& options) : state_(std::make_unique<State>()), failure_(state_->open(options)) {
  if (!failure_) state_.reset();
}

Detector::Detector(Detector&& other) noexcept = default;
Detector& Detector::operator=(Detector&& other) noexcept = default;
Detector::~Detector() = default;

Status Detector::status() const {
  if (state_) return state_->device.loss();
  return failure_ || failure_.message().empty() ? Status(ErrorCode::invalid_argument, "the detector was moved from")
                                                : failure_;
}

DeviceInfo Detector::device() const { return state_ ? state_->device.info : DeviceInfo(); }
Report Detector::report() const { return state_ ? state_->last : Report(); }

Status Detector::submit(World& world) {
  return with_state(world, [&](WorldState<2>& state) -> Status {
    CAROM_TRY(status());
    return state_->submit(state);
  });
}

Status Detector::collect(World& world, const DetectOptions& options) {
  return with_state(world, [&](WorldState<2>& state) -> Status {
    // As after a detect that fails, no event may be seen twice.
    state.events.clear();
    state.triggers.clear();
    CAROM_TRY(status());
    Status collected = state_->collect(state, options);
    state_->last = std::exchange(state_->under_way, {});
    return collected;
  });
}

}  // namespace carom::gpu
