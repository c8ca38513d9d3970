#pragma once

namespace carom {

/// The library's version, as "major.minor.patch".
const char* version();

}  // namespace carom
