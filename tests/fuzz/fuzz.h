#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "engine/core/error.h"

namespace mutatis::test {

/// Each fuzzer defines this. Throwing Error is a fine answer to any input; nothing else is.
void fuzz(std::string_view input);

inline void require(bool property) {
  if (!property) std::abort();
}

}  // namespace mutatis::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    mutatis::test::fuzz({reinterpret_cast<const char*>(data), size});
  } catch (const mutatis::Error&) {
    // Refused, with a message.
  }
  return 0;
}
