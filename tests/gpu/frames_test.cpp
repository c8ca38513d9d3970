// What is uploaded, kept and waited for, and what happens when the device fails.
#include "crowd.hpp"
#include "driver.hpp"

namespace carom::test {
namespace {

TEST_F(Gpu, OnlyWhatChangedIsUploaded) {
  gpu::Detector detector;
  Crowd crowd(10'000, 2500);
  const auto uploaded = [&] {
    EXPECT_TRUE(crowd.agrees_on(detector));
    return detector.report().uploaded_bytes;
  };
  EXPECT_EQ(uploaded(), 20 * 10'000u);
  const int allocations = driver.allocations;
  EXPECT_EQ(uploaded(), 0u);
  crowd.move(100);
  EXPECT_EQ(uploaded(), 24 * 100u);
  crowd.move(10'000);
  EXPECT_EQ(uploaded(), 8 * 10'000u);
  crowd.move(10'000);
  crowd.world.set_shape(crowd.ids[7], Box{300, 300});
  EXPECT_EQ(uploaded(), 20 * 10'000u);
  EXPECT_EQ(driver.allocations, allocations);

  crowd.world.set_active_region(Bounds{{0, 0}, {500, 500}});
  for (int frame = 0; frame < 2; ++frame) {
    crowd.move(10'000);
    EXPECT_LT(uploaded(), 28 * 600u);
  }
  crowd.world.set_active_region(std::nullopt);
  EXPECT_EQ(uploaded(), 20 * 10'000u);
}

TEST_F(Gpu, TheGameGoesOnBetweenSubmitAndCollect) {
  gpu::Detector detector;
  Crowd crowd(5000, 1800);
  ASSERT_TRUE(crowd.agrees_on(detector));
  const std::vector<Pair> last = to_vector(crowd.world.pairs());
  crowd.move(5000);
  const int waits = driver.waits;
  ASSERT_TRUE(detector.submit(crowd.world));
  EXPECT_EQ(driver.waits, waits);
  EXPECT_EQ(to_vector(crowd.world.pairs()), last);
  EXPECT_GT(crowd.world.find_at(crowd.positions[0], {}).value(), 0u);
  EXPECT_TRUE(crowd.agrees_on(detector));
  EXPECT_EQ(detector.report().passes, 1);

  ASSERT_TRUE(detector.submit(crowd.world));
  crowd.world.remove(crowd.world.pairs()[0].a);
  EXPECT_TRUE(crowd.agrees_on(detector));
  EXPECT_EQ(detector.report().passes, 2);
}

TEST_F(Gpu, DetectorsWorldsAndTheCpuMayBeMixed) {
  gpu::Detector detectors[2];
  Crowd crowds[] = {{3000, 1400}, {2000, 1100}};
  Snapshot snapshot;
  ASSERT_TRUE(crowds[0].world.save(snapshot));
  Random random(3);
  for (int frame = 0; frame < 40; ++frame) {
    Crowd& crowd = crowds[random.one_in(4)];
    gpu::Detector& detector = detectors[random.one_in(4)];
    crowd.move(random.one_in(4) ? 2000 : 30);
    if (random.one_in(3)) {
      ASSERT_TRUE(detector.submit(crowds[random.one_in(2)].world));
    }
    if (random.one_in(9)) {
      ASSERT_TRUE(crowd.world.restore(snapshot));
    }
    ASSERT_TRUE(crowd.agrees_on(detector)) << "frame " << frame;
    // The CPU keeps the device's pairs for the bodies that rest.
    crowd.move(10);
    ASSERT_TRUE(crowd.world.detect(kSortedPairs));
    const std::vector<Pair> on_cpu = to_vector(crowd.world.pairs());
    ASSERT_TRUE(detector.collect(crowd.world, kSortedPairs));
    ASSERT_TRUE(on_cpu == to_vector(crowd.world.pairs())) << "frame " << frame;
  }
}

TEST_F(Gpu, PairsThatDoNotFitAreFoundAgain) {
  gpu::Detector detector;
  Crowd crowd(3000, 200);
  EXPECT_TRUE(crowd.agrees_on(detector));
  EXPECT_EQ(detector.report().passes, 2);
  crowd.move(1);
  EXPECT_TRUE(crowd.agrees_on(detector));
  EXPECT_EQ(detector.report().passes, 1);

  const std::size_t pairs = crowd.world.pairs().size();
  for (const std::size_t limit : {pairs - 1, std::size_t{10}}) {
    crowd.world.set_max_pairs(limit);
    ASSERT_TRUE(detector.submit(crowd.world));
    EXPECT_EQ(detector.collect(crowd.world).code(), ErrorCode::limit_exceeded);
    EXPECT_EQ(crowd.world.pairs().size(), pairs);
  }
  crowd.world.set_max_pairs(pairs);
  EXPECT_TRUE(crowd.agrees_on(detector));
}

TEST_F(Gpu, AHeapOnOneSpotGoesToTheCpu) {
  gpu::Detector detector;
  Crowd crowd(50'000, [](Random& dice) { return Body{.shape = Circle{1}, .is_static = !dice.one_in(20'000)}; });
  EXPECT_TRUE(crowd.agrees_on(detector));
  EXPECT_TRUE(detector.report().used_cpu);
  Crowd heap(200'000, 0);
  EXPECT_EQ(detector.collect(heap.world).code(), ErrorCode::limit_exceeded);
}

TEST_F(Gpu, StatedLimitsAreKept) {
  driver.most_groups = 3;
  driver.largest_buffer = 100'000;
  gpu::Detector detector;
  Crowd fits(12'000, 3000), too_many(13'000, 3000), too_dense(3000, 200);
  for (Crowd* crowd : {&too_many, &too_dense}) {
    const Status status = detector.collect(crowd->world);
    EXPECT_EQ(status.code(), ErrorCode::limit_exceeded);
    EXPECT_NE(status.message().find("allows 100000"), std::string::npos) << status.message();
    EXPECT_TRUE(crowd->world.detect());
    EXPECT_TRUE(fits.agrees_on(detector));
  }
}

TEST_F(Gpu, AnyAllocationMayFail) {
  gpu::Detector detector;
  Crowd crowd(500, 200);
  int failures = 0;
  for (driver.allocations_before_failure = 0; !detector.collect(crowd.world);
       driver.allocations_before_failure = 1 + failures / 20) {
    ASSERT_LT(++failures, 99);
    EXPECT_TRUE(crowd.world.begin_events().empty());
    crowd.move(9);
    ASSERT_TRUE(crowd.world.detect());
  }
  EXPECT_GE(failures, 13);
  driver.allocations_before_failure = -1;
  EXPECT_TRUE(crowd.agrees_on(detector));
}

TEST_F(Gpu, ALostDeviceLeavesTheWorldToTheCpu) {
  for (int* countdown : {&driver.submits_before_loss, &driver.waits_before_loss}) {
    gpu::Detector detector;
    Crowd crowd(500, 600), twin(500, 600);
    ASSERT_TRUE(detector.collect(crowd.world) && twin.world.detect());
    crowd.move(500), twin.move(500);
    *countdown = 0;
    const Status status = detector.collect(crowd.world);
    EXPECT_NE(status.message().find("was lost"), std::string::npos) << status.message();
    EXPECT_EQ(detector.submit(crowd.world).message(), status.message());
    ASSERT_TRUE(crowd.world.detect() && twin.world.detect());
    EXPECT_FALSE(crowd.world.end_events().empty());
    EXPECT_EQ(hash_results(crowd.world), hash_results(twin.world));
  }
}

TEST_F(Gpu, ADetectorWithNoDeviceRefuses) {
  World world;
  gpu::Detector absent({.device = gpu::devices().size()}), first;
  EXPECT_EQ(absent.collect(world).code(), ErrorCode::invalid_argument);
  const gpu::Detector second = std::move(first);
  EXPECT_EQ(second.device().name, gpu::devices()[0].name);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  EXPECT_EQ(first.submit(world).message(), "the detector was moved from");
}

}  // namespace
}  // namespace carom::test
