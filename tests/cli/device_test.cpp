#include <nlohmann/json.hpp>

#include "tool.hpp"

namespace carom::test {
namespace {

const std::string kExampleScenes = " '" CAROM_SOURCE_DIR "'/examples/scenes/";
const std::string kNoDriver = "export VK_ICD_FILENAMES=/none.json VK_DRIVER_FILES=/none.json;";

using Devices = Tool;

TEST_F(Devices, WithoutOneTheToolSaysSo) {
  EXPECT_EQ(nlohmann::json::parse(run("info --json", kNoDriver).out)["gpus"], nlohmann::json::array());
  EXPECT_TRUE(
      refused(run("check --device gpu" + kExampleScenes + "shapes.json", kNoDriver), {"--device gpu", "Vulkan"}));
  EXPECT_TRUE(refused(run("demo --device tpu"), {"--device", "tpu"}));
}

#if CAROM_HAS_GPU
TEST_F(Devices, TheGpuGivesTheSameAnswers) {
  const nlohmann::json gpus = nlohmann::json::parse(run("info --json").out)["gpus"];
  ASSERT_FALSE(gpus.empty());
  for (const char* scene : {"shapes.json", "level.json"}) {
    const Outcome on_gpu = run("check --json --device gpu" + kExampleScenes + scene);
    EXPECT_EQ(on_gpu.exit_code, 0) << on_gpu.err;
    EXPECT_EQ(on_gpu.out, run("check --json" + kExampleScenes + scene).out);
  }
  EXPECT_TRUE(refused(run("check --device gpu" + kExampleScenes + "range.json"), {"2D"}));
  EXPECT_TRUE(refused(run("check --device gpu --max-pairs 1" + kExampleScenes + "shapes.json"), {"--max-pairs"}));

  const std::string demo = "demo --json --sprites 2000 --seconds 0";
  const nlohmann::json timed = nlohmann::json::parse(run(demo + " --device gpu").out);
  EXPECT_EQ(timed["gpu"], gpus[0]);
  EXPECT_EQ(timed["with_contacts"]["pairs"], nlohmann::json::parse(run(demo).out)["with_contacts"]["pairs"]);
}
#endif

}  // namespace
}  // namespace carom::test
