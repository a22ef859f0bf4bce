// What a C++ programmer would write to print one sweep: count like an odometer, and build each line.
// usage: plain_loop COMMAND KEY=A,B,C...
#include <cstdio>
#include <string>
#include <vector>

#include "engine/core/text.h"

int main(int argc, char** argv) {
  std::vector<std::vector<std::string>> axes;
  for (int i = 2; i < argc; ++i) {
    const std::vector<std::string_view> sides = mutatis::split(argv[i], '=');
    std::vector<std::string>& flags = axes.emplace_back();
    for (const std::string_view value : mutatis::split(sides[1], ',')) {
      flags.push_back(" --" + std::string(sides[0]) + " " + std::string(value));
    }
  }
  const std::string command = argv[1];
  std::vector<std::size_t> digits(axes.size());
  std::string out;
  for (bool more = true; more;) {
    out += command;
    for (std::size_t i = 0; i < axes.size(); ++i) out += axes[i][digits[i]];
    out += '\n';
    more = false;
    for (std::size_t i = axes.size(); !more && i-- > 0;) {
      more = ++digits[i] < axes[i].size();
      if (!more) digits[i] = 0;
    }
    if (out.size() >= 1 << 16 || !more) {
      std::fwrite(out.data(), 1, out.size(), stdout);
      out.clear();
    }
  }
}
