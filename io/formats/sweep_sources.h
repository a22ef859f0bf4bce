#pragma once

#include "engine/core/pipeline.h"
#include "engine/sweep/sweep_spec.h"
#include "mutatis/sweep.h"

namespace mutatis {

/// Reads the sources in order, and lays the options over them.
SweepSpec load_sweep(const SweepSources& given, const Warn& warn, const Pipeline& pipeline = Pipeline());

}  // namespace mutatis
