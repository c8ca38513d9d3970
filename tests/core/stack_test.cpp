// Every call fits on an engine's job fiber.
#include "every_call.hpp"
#include "support/stack_use.hpp"

#ifdef CAROM_MEASURES_STACK
namespace carom::test {
namespace {

TEST(Stack, IsMeasured) {
  const std::size_t used = stack_used_by([] {
    volatile char room[40'000];
    for (volatile char& byte : room) byte = 0;
  });
  EXPECT_TRUE(used >= 40'000 && used < 45'000) << used;
}

TEST(Stack, EveryCallTakesUnder32KB) {
  for (const Isa isa : supported_isas()) {
    SCOPED_TRACE(isa_name(isa));
    EveryCall({.isa = isa}, 1, expect_small_stack).make();
  }
}

// A fiber that waits for its jobs may run them itself, on top of the call.
TEST(Stack, SoItDoesWithItsJobsOnTop) {
  struct : JobSystem {
    void run(int count, Job job, void* context) override {
      for (int i = 0; i < count; ++i) job(context, i);
    }
  } jobs;
  EveryCall({.threads = 4, .jobs = &jobs}, 1, expect_small_stack).make();
}

}  // namespace
}  // namespace carom::test
#endif
