// libFuzzer's entry point. Each target defines CAROM_TRIAL as one of the trials.
#include <cstddef>
#include <cstdint>

#include "trials.hpp"

#ifdef CAROM_TRIAL
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  carom::fuzz::CAROM_TRIAL({reinterpret_cast<const char*>(data), size});
  return 0;
}
#endif
