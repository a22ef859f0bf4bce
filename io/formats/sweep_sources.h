#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/core/pipeline.h"
#include "engine/sweep/sweep_spec.h"

namespace mutatis {

/// A sweep as the command line gives it. Each member is the text of the option of that name.
struct SweepSources {
  /// Inline axes, files of records and sweep files. The last varies fastest.
  std::vector<std::string> sources;
  /// A literal command.
  std::vector<std::string> words;
  std::optional<std::string> command;
  std::vector<std::string> zip;
  std::vector<std::string> where;
  std::vector<std::string> derive;
  std::vector<std::string> env;
  std::vector<std::string> slurm;
  std::optional<std::string> dir;
  std::optional<std::string> style;
  std::optional<std::string> bools;
  std::optional<std::string> config;
  std::optional<std::string> launch;
};

/// Reads the sources in order, and lays the options over them.
SweepSpec load_sweep(const SweepSources& given, const Warn& warn, const Pipeline& pipeline = Pipeline());

}  // namespace mutatis
