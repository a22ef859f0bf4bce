#include "cli/sweep_options.h"

#include "cli/terminal.h"
#include "engine/core/text.h"
#include "io/formats/sweep_sources.h"

namespace mutatis::cli {
namespace {

/// The two whole numbers in `A:B` or `I/N`. An empty side takes its default, if it has one.
std::pair<std::uint64_t, std::uint64_t> number_pair(std::string_view flag, std::string_view text,
                                                    std::string_view form, std::optional<std::uint64_t> first,
                                                    std::optional<std::uint64_t> second) {
  const std::vector<std::string_view> sides = split(text, form[1]);
  if (!sides.front().empty()) first = parse_number<std::uint64_t>(sides.front());
  if (!sides.back().empty()) second = parse_number<std::uint64_t>(sides.back());
  if (sides.size() != 2 || !first || !second)
    fail({}, "--{} needs whole numbers as {}, not '{}'", flag, form, text);
  return {*first, *second};
}

SweepSpec spec_from(const Arguments& arguments) {
  const Stats::Timer timer(arguments.stats(), "read sources");
  const SweepSources given{.sources = arguments.operands(),
                           .words = arguments.rest(),
                           .command = arguments.value("command"),
                           .zip = arguments.values("zip"),
                           .where = arguments.values("where"),
                           .derive = arguments.values("derive"),
                           .env = arguments.values("env"),
                           .slurm = arguments.values("slurm"),
                           .dir = arguments.value("dir"),
                           .style = arguments.value("style"),
                           .bools = arguments.value("bools"),
                           .config = arguments.value("config"),
                           .launch = arguments.value("launch")};
  for (const std::string_view base : {"config", "launch"}) {
    if (arguments.values(base).size() > 1)
      fail({}, "--{} can be given only once; to layer files, name them in _base_", base);
  }
  SweepSpec spec = load_sweep(given, warn, arguments.pipeline());
  if (given.sources.empty() && !spec.command && !spec.base && given.env.empty()) {
    fail({}, "nothing to sweep: give an axis such as lr=0.1,0.01, or a file");
  }
  return spec;
}

}  // namespace

std::vector<Flag> selection_flags() {
  return {{"cover", "T", "Few jobs that hold every combination of T values"},
          {"sample", "N", "N jobs at random, without repeats"},
          {"shuffle", "", "All jobs, in random order"},
          {"seed", "S", "Seed for the three above (default: 0)"},
          {"range", "A:B", "The jobs from position A up to B, counted from 0"},
          {"shard", "I/N", "Part I of N equal parts, counted from 0"},
          {"index", "N", "The job at position N"},
          threads_flag,
          stats_flag};
}

std::vector<Flag> with_sweep_flags(std::vector<Flag> own) {
  own.insert(own.end(),
             {{"command", "TEXT", "The command as shell text, with live pipes and variables"},
              {"config", "FILE", "Parameters override this config; each job's copy is {job.config}"},
              {"launch", "FILE", "Parameters override this launch file, which gives the command"},
              {"where", "EXPR", "Keep the jobs for which EXPR holds; repeatable"},
              {"derive", "KEY=EXPR", "Compute a parameter from the others; repeatable"},
              {"zip", "A,B", "Advance these axes together; repeatable"},
              {"env", "NAME=VALUES", "Set a variable; several values are an axis; repeatable"},
              {"dir", "TEMPLATE", "Each job's folder (default: runs/{job.name})"},
              {"slurm", "OPTION=VALUE", "An sbatch option for submit; repeatable"},
              {"style", "flag|equals|hydra|vllm", "How parameters become flags (default: flag)"},
              {"bools", "negate|omit|value", "How false is written: --no-k, nothing, or --k false"}});
  for (const Flag& flag : selection_flags()) own.push_back(flag);
  return own;
}

Selection selection_from(const Arguments& arguments) {
  constexpr unsigned greatest_strength = 64;
  Selection selection{.cover = arguments.number("cover", 1, greatest_strength),
                      .sample = arguments.number("sample"),
                      .shuffle = arguments.has("shuffle"),
                      .seed = arguments.number("seed").value_or(0),
                      .index = arguments.number("index")};
  if (arguments.has("seed") && !selection.cover && !selection.sample && !selection.shuffle) {
    warn("--seed is for --sample, --shuffle and --cover; to give the jobs a seed, write seed=N");
  }
  if (const auto text = arguments.value("range")) {
    const auto [begin, end] = number_pair("range", *text, "A:B", selection.range.begin, selection.range.end);
    if (begin > end) fail({}, "--range {} ends before it begins", *text);
    selection.range = {begin, end};
  }
  if (const auto text = arguments.value("shard")) {
    const auto [number, of] = number_pair("shard", *text, "I/N", std::nullopt, std::nullopt);

    selection.shard = {number, of};
  }
  return selection;
}

LoadedSweep::LoadedSweep(const Arguments& arguments)
    : sweep(spec_from(arguments), warn), jobs(sweep, selection_from(arguments), arguments.pipeline()) {}

}  // namespace mutatis::cli
