#include "cli/terminal.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include <fmt/core.h>
#include <unistd.h>

#include "io/system/file.h"

namespace mutatis::cli {
namespace {

using namespace std::chrono_literals;

std::atomic<bool> bar_shows = false;

std::string_view erase_bar() { return bar_shows.exchange(false) ? "\r\033[K" : ""; }

bool is_capable_terminal(int descriptor) {
  const char* term = std::getenv("TERM");
  return isatty(descriptor) != 0 && !(term && std::string_view(term) == "dumb");
}

}  // namespace

bool wants_colour(int descriptor) {
  const char* no_colour = std::getenv("NO_COLOR");
  return is_capable_terminal(descriptor) && !(no_colour && *no_colour);
}

void say(std::string_view line) { write_all(STDERR_FILENO, fmt::format("{}{}\n", erase_bar(), line)); }

void warn(const std::string& message) {
  say((wants_colour(STDERR_FILENO) ? "\033[1;33mwarning:\033[m " : "warning: ") + message);
}

void say_error(std::string_view message) {
  say(wants_colour(STDERR_FILENO) ? fmt::format("\033[1;31m{}\033[m", message) : std::string(message));
}

ProgressBar::ProgressBar(std::string unit)
    : unit_(std::move(unit)),
      enabled_(is_capable_terminal(STDERR_FILENO)),
      next_draw_(std::chrono::steady_clock::now() + 1s) {}

ProgressBar::~ProgressBar() { clear(); }

void ProgressBar::clear() { write_all(STDERR_FILENO, erase_bar()); }

void ProgressBar::update(std::uint64_t done, std::uint64_t total) {
  if (!enabled_ || std::chrono::steady_clock::now() < next_draw_) return;
  next_draw_ = std::chrono::steady_clock::now() + 100ms;
  std::string line = fmt::format("{} {}", done, unit_);
  if (total != 0) {
    constexpr int width = 30;
    const double share = std::min(1.0, static_cast<double>(done) / static_cast<double>(total));
    const std::string filled(static_cast<std::size_t>(share * width), '=');
    line = fmt::format("[{:<{}}] {}/{} {}", filled, width, done, total, unit_);
  }
  bar_shows = true;
  write_all(STDERR_FILENO, fmt::format("\r{}\033[K", line));
}

}  // namespace mutatis::cli
