#include "cli/help.h"

#include <fmt/core.h>

#include "engine/core/text.h"

namespace mutatis::cli {
namespace {

constexpr std::size_t page_width = 100;
constexpr std::size_t help_column = 28;

/// Fills lines, where the first already holds `indent` characters.
std::string wrapped(std::string_view text, std::size_t indent) {
  std::string out;
  std::size_t column = indent;
  for (const std::string_view word : split(text, ' ')) {
    if (column > indent && column + 1 + word.size() > page_width) {
      out += '\n' + std::string(indent, ' ');
      column = indent;
    }
    const bool first = column == indent;
    out.append(first ? "" : " ").append(word);
    column += word.size() + !first;
  }
  return out + '\n';
}

std::string flag_row(const Flag& flag) {
  std::string row = flag.letter != 0 ? fmt::format("  -{}, ", flag.letter) : "      ";
  row += fmt::format("--{}{}{}", flag.name, flag.value.empty() ? "" : " ", flag.value);
  row += row.size() + 2 > help_column ? '\n' + std::string(help_column, ' ')
                                      : std::string(help_column - row.size(), ' ');
  return row + wrapped(flag.help, help_column);
}

}  // namespace

std::string overview(const std::vector<Subcommand>& commands) {
  std::string text =
      "mutatis: say once what varies, and get every variant\n\n"
      "Examples:\n"
      "  mutatis rewrite real ntype src\n"
      "  mutatis sweep lr=1e-3,1e-2 'seed=range(3)' -- python train.py\n\n"
      "Commands:\n";
  for (const Subcommand& command : commands)
    text += fmt::format("  {:<10}{}\n", command.name, command.summary);
  return text + "\nSee 'mutatis COMMAND --help' for each, and 'mutatis --version' for the version.\n";
}

std::string help(const Subcommand& command) {
  std::string text = fmt::format("mutatis {}: {}\n\nExamples:\n", command.name, command.summary);
  for (const Example& example : command.examples) {
    text += fmt::format("  # {}\n  {}\n", example.purpose, example.command);
  }
  text += "\nUsage:\n";
  for (const std::string_view form : command.usage)
    text += fmt::format("  mutatis {} {}\n", command.name, form);
  if (!command.details.empty()) text += '\n' + wrapped(command.details, 0);
  text += "\nOptions:\n";
  for (const Flag& flag : command.flags) text += flag_row(flag);
  return text;
}

}  // namespace mutatis::cli
