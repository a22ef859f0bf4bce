#include "cli/arguments.h"

#include <getopt.h>

#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/core/text.h"

namespace mutatis::cli {
namespace {

constexpr int operand_code = 1;
constexpr int first_long_code = 256;

[[noreturn]] void fail_unknown_flag(const Subcommand& command, std::string_view typed) {
  std::vector<std::string> names;
  names.reserve(command.flags.size());
  for (const Flag& flag : command.flags) names.push_back(fmt::format("--{}", flag.name));
  if (std::ranges::find(names, typed) != names.end()) fail({}, "{} takes no value", typed);
  const std::string hint = suggestion(typed, names);
  fail({}, "unknown option '{}'{}", typed,
       hint.empty() ? fmt::format("; see 'mutatis {} --help'", command.name) : hint);
}

}  // namespace

Arguments::Arguments(const Subcommand& command, std::span<char*> words) {
  // The '-' keeps operands in order, and the ':' tells a missing value from an unknown flag.
  std::string letters = "-:";
  std::vector<option> options;
  for (const Flag& flag : command.flags) {
    const int code = first_long_code + static_cast<int>(options.size());
    options.push_back(
        {flag.name.data(), flag.value.empty() ? no_argument : required_argument, nullptr, code});
    if (flag.letter != 0) letters += std::string(1, flag.letter) + (flag.value.empty() ? "" : ":");
  }
  options.push_back({});

  while (true) {
    const std::string_view word = optind < std::ssize(words) ? words[optind] : "";
    const std::string_view typed = word.substr(0, word.find('='));
    const int code =
        getopt_long(static_cast<int>(words.size()), words.data(), letters.c_str(), options.data(), nullptr);
    if (code == -1) break;
    if (code == '?') fail_unknown_flag(command, typed);
    if (code == ':') fail({}, "{} needs a value", typed);
    if (code == operand_code) {
      operands_.emplace_back(optarg);
    } else if (code < first_long_code) {
      add(*std::ranges::find(command.flags, code, &Flag::letter), optarg);
    } else {
      // getopt takes any abbreviation, which would let a typo choose a flag.
      const Flag& flag = command.flags[code - first_long_code];
      if (typed.substr(2) != flag.name) fail_unknown_flag(command, typed);
      add(flag, optarg);
    }
  }
  rest_.assign(words.begin() + optind, words.end());
  if (has(stats_flag.name)) stats_ = std::make_unique<Stats>();
}

void Arguments::add(const Flag& flag, const char* value) {
  const std::vector<std::string_view> choices = flag.choices();
  if (!choices.empty() && std::ranges::find(choices, value) == choices.end()) {
    fail({}, "--{} cannot be '{}'{}", flag.name, value, suggestion(value, {choices.begin(), choices.end()}));
  }
  given_.emplace_back(flag.name, value ? value : "");
}

std::optional<std::string> Arguments::value(std::string_view flag) const {
  const std::vector<std::string> all = values(flag);
  return all.empty() ? std::nullopt : std::optional(all.back());
}

std::vector<std::string> Arguments::values(std::string_view flag) const {
  std::vector<std::string> all;
  for (const auto& [name, text] : given_) {
    if (name == flag) all.push_back(text);
  }
  return all;
}

std::optional<std::uint64_t> Arguments::number(std::string_view flag, std::uint64_t least,
                                               std::uint64_t most) const {
  const std::optional<std::string> text = value(flag);
  if (!text) return std::nullopt;
  const auto parsed = parse_number<std::uint64_t>(*text);
  if (!parsed) fail({}, "--{} needs a whole number, not '{}'", flag, *text);
  if (*parsed < least) fail({}, "--{} must be at least {}", flag, least);
  if (*parsed > most) fail({}, "--{} must be at most {}", flag, most);
  return parsed;
}

void Arguments::allow_one_of(std::initializer_list<std::string_view> flags) const {
  std::string_view first;
  for (const std::string_view flag : flags) {
    if (!has(flag)) continue;
    if (!first.empty()) fail({}, "--{} and --{} cannot be used together", first, flag);
    first = flag;
  }
}

Pipeline Arguments::pipeline() const {
  return Pipeline(number(threads_flag.name, 1, limits::threads).value_or(0), stats());
}

}  // namespace mutatis::cli
