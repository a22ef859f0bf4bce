#include "io/tree/transaction/plan.h"

#include <array>

#include "engine/core/text.h"
#include "io/system/paths.h"

namespace mutatis {
namespace {

constexpr std::string_view plan_format = "mutatis journal 1";
constexpr std::array<std::string_view, 5> action_names = {"create", "replace", "remove", "mkdir", "rmdir"};

std::int64_t nanoseconds_of(const timespec& time) {
  // Unsigned, because a file may carry any date.
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec);
}

std::string escaped_field(std::string_view text) {
  std::string field;
  for (const char c : text) {
    if (c == '%' || c == '\t' || c == '\n') {
      field += fmt::format("%{:02x}", c);
    } else {
      field += c;
    }
  }
  return field;
}

std::string fingerprint_field(const Fingerprint& file) {
  return file.exists() ? fmt::format("{:o}:{}:{:016x}", file.mode, file.size, file.hash) : "";
}

class PlanParser {
 public:
  PlanParser(std::string_view base, const Location& place) : base_(base), place_(place) {}

  Step step(std::string_view line) const {
    const std::vector<std::string_view> fields = split(line, '\t');
    const auto* const action = std::ranges::find(action_names, fields[0]);
    if (fields.size() != 7 || action == action_names.end() || fields[1].empty()) damaged();
    Step step{static_cast<Step::Action>(action - action_names.begin()),
              path(fields[1]),
              text(fields[2]),
              fingerprint(fields[3]),
              fingerprint(fields[4]),
              path(fields[5])};
    if (!step.is_folder()) return step;
    const std::vector<std::string_view> owner = parts(fields[6], 2);
    step.user = number(owner[0], 10);
    step.group = number(owner[1], 10);
    return step;
  }

  std::string text(std::string_view field) const {
    std::string plain;
    for (std::size_t i = 0; i < field.size(); ++i) {
      plain += field[i] == '%' ? static_cast<char>(number(field.substr(i + 1, 2), 16)) : field[i];
      if (field[i] == '%') i += 2;
    }
    return plain;
  }

  [[noreturn]] void damaged() const { fail(place_, "this journal is damaged"); }

 private:
  std::string path(std::string_view field) const {
    return field.empty() || field.starts_with('/') ? text(field) : join_path(base_, text(field));
  }

  std::vector<std::string_view> parts(std::string_view field, std::size_t count) const {
    std::vector<std::string_view> pieces = split(field, ':');
    if (pieces.size() != count) damaged();
    return pieces;
  }

  std::uint64_t number(std::string_view digits, int radix) const {
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, radix);
    if (error != std::errc() || end != digits.end()) damaged();
    return value;
  }

  Fingerprint fingerprint(std::string_view field) const {
    if (field.empty()) return {};
    const std::vector<std::string_view> pieces = parts(field, 3);
    return {static_cast<std::uint32_t>(number(pieces[0], 8)), number(pieces[1], 10), number(pieces[2], 16)};
  }

  std::string_view base_;
  Location place_;
};

}  // namespace

Stamp Stamp::of(const struct stat& status) {
  return {status.st_ino, status.st_size, nanoseconds_of(status.st_mtim),
          status.st_nlink == 1 ? nanoseconds_of(status.st_ctim) : 0};
}

bool Stamp::holds_for(const struct stat& status) const {
  return inode == status.st_ino && size == status.st_size && modified == nanoseconds_of(status.st_mtim) &&
         (status_changed == 0 || status_changed == nanoseconds_of(status.st_ctim));
}

std::string Plan::str(std::string_view base) const {
  const auto path_field = [&](const std::string& path) {
    return escaped_field(is_within(path, base) ? relative_path(path, base) : path);
  };
  std::string text = fmt::format("{}\n{}\n", plan_format, escaped_field(title));
  for (const Step& step : steps) {
    text += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\n", action_names[static_cast<int>(step.action)],
                        path_field(step.path), step.stored, fingerprint_field(step.before),
                        fingerprint_field(step.after), path_field(step.twin),
                        step.is_folder() ? fmt::format("{}:{}", step.user, step.group) : "");
  }
  return text + "end\n";
}

Plan Plan::parse(std::string_view text, std::string_view base, const Location& source) {
  const std::vector<std::string_view> lines = split(text, '\n');
  if (lines[0] != plan_format) fail(source, "this version of mutatis reads only '{}'", plan_format);
  if (lines.size() < 4 || !text.ends_with("\nend\n")) PlanParser(base, source).damaged();
  Plan plan{PlanParser(base, source.at(2)).text(lines[1])};
  for (std::uint32_t index = 2; index < lines.size() - 2; ++index) {
    plan.steps.push_back(PlanParser(base, source.at(index + 1)).step(lines[index]));
  }
  return plan;
}

}  // namespace mutatis
