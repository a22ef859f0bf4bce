#include <benchmark/benchmark.h>

#include "engine/value/merge.h"
#include "engine/value/yaml_text.h"
#include "io/formats/yaml.h"

namespace mutatis {
namespace {

/// A config of `sections` maps, each with the mix of scalars, lists and tags that training configs have.
std::string sample_config(std::int64_t sections) {
  std::string text;
  for (std::int64_t i = 0; i < sections; ++i) {
    text += fmt::format(
        "section{}:  # a comment\n  lr: 1e-3\n  path: \"data/train.txt\"\n  shuffle: true\n"
        "  mean: [0.5, 0.5, 0.5]\n  model: !Node\n    type: Net\n",
        i);
  }
  return text;
}

Value parse_sample(const std::string& text) {
  return parse_yaml(text, {}, YamlScalars::pyyaml, [](const std::string&) {});
}

void yaml_parse(benchmark::State& state) {
  const std::string text = sample_config(state.range(0));
  if (std::ssize(parse_sample(text).entries) != state.range(0)) return state.SkipWithError("wrong result");
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(parse_sample(text));
  state.SetBytesProcessed(state.iterations() * std::ssize(text));
}

void config_merge(benchmark::State& state) {
  const Value layer = parse_sample(sample_config(state.range(0)));
  Value config = layer;
  merge(config, layer);
  if (yaml_text(config) != yaml_text(layer)) return state.SkipWithError("wrong result");
  for ([[maybe_unused]] auto round : state) merge(config, layer);
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

void yaml_write(benchmark::State& state) {
  const Value config = parse_sample(sample_config(state.range(0)));
  const std::string text = yaml_text(config);
  if (yaml_text(parse_sample(text)) != text) return state.SkipWithError("wrong result");
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(yaml_text(config));
  state.SetBytesProcessed(state.iterations() * std::ssize(text));
}

BENCHMARK(yaml_parse)->Arg(20)->Arg(20'000);
BENCHMARK(config_merge)->Arg(20)->Arg(20'000);
BENCHMARK(yaml_write)->Arg(20)->Arg(20'000);

}  // namespace
}  // namespace mutatis
