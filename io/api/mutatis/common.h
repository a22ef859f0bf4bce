#pragma once

#include <functional>
#include <string>

#define MUTATIS_API __attribute__((visibility("default")))

/// Every function of the library reports bad input by throwing a std::runtime_error, whose what() reads
/// `file:line:column: what is wrong`. None prints or exits.
namespace mutatis {

struct Settings {
  /// 0 is one per core. Results do not depend on it.
  unsigned threads = 0;
  /// Receives what is worth saying but does not stop the work.
  std::function<void(const std::string& message)> warn = [](const std::string&) {};
};

}  // namespace mutatis
