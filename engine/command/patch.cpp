#include "engine/command/patch.h"

#include <set>

#include "engine/core/text.h"

namespace mutatis {
namespace {

using Role = ShellToken::Role;
using FindParameter = std::function<std::optional<Patchable>(std::string_view)>;

bool is_flag_value(const Command::Word& word) {
  if (word.role != Role::argument || word.is_args()) return false;
  const std::string_view text = word.plain;
  // As argparse sees it: a negative number, a lone dash and text with a blank are values.
  return !text.starts_with('-') || text == "-" || is_digit(text[1]) || contains(".", text[1]) ||
         text == "-inf" || text[1] == Template::hole || contains(text.substr(0, text.find('=')), ' ');
}

/// The parameter that `name` stands for, spelt as there.
std::optional<Patchable> parameter_of(std::string_view name, bool joined,
                                      const FindParameter& parameter_named) {
  const std::size_t prefix = name.find_first_not_of(name.starts_with('-') ? '-' : '+');
  if (prefix == std::string_view::npos) return std::nullopt;
  const bool has_dashes = name.starts_with('-');
  std::string positive(name);
  std::optional<Patchable> found = parameter_named(name.substr(prefix));
  if (!found && !joined && (name.starts_with("--no-") || name.starts_with("--no_"))) {
    found = parameter_named(name.substr(5));
    positive.erase(2, 3);
  }
  if (!found) return std::nullopt;
  FlagSpelling& spelling = found->spelling;
  const bool typed_short = spelling.name.starts_with('-') && !spelling.name.starts_with("--");
  if (has_dashes ? prefix != (typed_short ? 1 : 2) : !joined || spelling.style != Style::hydra)
    return std::nullopt;
  spelling = FlagSpelling::of(positive, spelling.style, spelling.bools);
  spelling.joined = joined;
  if (positive != name) {
    // The command shows how this program turns the option off.
    spelling.negated = name;
    spelling.bools = Bools::negate;
  }
  return found;
}

std::optional<Patch> patch_at(const std::vector<Command::Word>& words, std::size_t at,
                              const FindParameter& parameter_named) {
  const std::string_view text = words[at].plain;
  const bool joined = contains(text, '=');
  const bool is_argument =
      words[at].role == Role::argument || (words[at].role == Role::program && text.starts_with('-'));
  const std::string_view name = text.substr(0, text.find('='));
  const auto found =
      is_argument && !words[at].is_script ? parameter_of(name, joined, parameter_named) : std::nullopt;
  if (!found) return std::nullopt;

  Patch patch{.key = found->key, .begin = at, .end = at + 1, .spelling = found->spelling};
  const auto value_follows = [&] { return patch.end < words.size() && is_flag_value(words[patch.end]); };
  if (joined) {
    patch.spelling.bools = Bools::value;
  } else if (name == patch.spelling.name && value_follows()) {
    const Command::Word& next = words[patch.end];
    if (!found->has_boolean) {
      // A list in JSON is whole, so what follows it is not the flag's.
      const bool is_json_list = patch.spelling.style == Style::vllm && next.plain.starts_with('[');
      const bool takes_several = found->has_list && !is_json_list;
      for (++patch.end; takes_several && value_follows();) ++patch.end;
    } else if (kind_of_plain(next.plain) == Kind::boolean || contains(next.plain, Template::hole)) {
      // A placeholder here is the flag's value only if it places this very parameter.
      const auto is_own = [&](const std::string& placed) {
        const auto parameter = parameter_named(placed);
        return parameter && parameter->key == found->key;
      };
      if (next.source.names.empty() || std::ranges::any_of(next.source.names, is_own)) {
        ++patch.end;
        patch.spelling.bools = Bools::value;
      }
    }
  }
  for (std::size_t i = patch.begin; i < patch.end; ++i) {
    if (!words[i].source.names.empty()) patch.action = Patch::Action::keep;
  }
  return patch;
}

}  // namespace

std::vector<Patch> find_patches(const Command& command, const FindParameter& parameter_named) {
  const std::vector<Command::Word>& words = command.words;
  std::vector<std::pair<Patch, bool>> found;  // with whether its simple command holds {args}
  std::set<std::uint32_t> beside_args;
  for (auto begin = words.begin(); begin != words.end();) {
    const auto end = std::ranges::find_if(begin + 1, words.end(), ends_simple_command, &Command::Word::role);
    const bool holds_args = std::any_of(begin, end, [](const auto& word) { return word.is_args(); });
    std::set<std::uint32_t> seen;
    for (std::size_t at = begin - words.begin(); words.begin() + at < end; ++at) {
      std::optional<Patch> patch = patch_at(words, at, parameter_named);
      if (!patch) continue;
      if (!seen.insert(patch->key).second && patch->action == Patch::Action::replace) {
        patch->action = Patch::Action::drop;
      }
      if (holds_args) beside_args.insert(patch->key);
      at = patch->end - 1;
      found.emplace_back(std::move(*patch), holds_args);
    }
    begin = end;
  }
  std::vector<Patch> patches;
  for (auto& [patch, holds_args] : found) {
    if (holds_args || !beside_args.contains(patch.key)) patches.push_back(std::move(patch));
  }
  return patches;
}

}  // namespace mutatis
