#include "carom/version.hpp"

namespace carom {

const char* version() { return CAROM_VERSION; }

}  // namespace carom
