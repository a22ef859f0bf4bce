#include "engine/space/overlay.h"

#include <algorithm>
#include <set>

#include <xxhash.h>

namespace mutatis {
namespace {

/// Finding repeats takes time and memory for each position.
constexpr std::uint64_t most_compared = 50'000'000;

using Digest = unsigned __int128;

Digest digest_of(const void* bytes, std::size_t size, std::uint64_t seed) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes, size, seed);
  return Digest{hash.high64} << 64 | hash.low64;
}

/// A digest of one position that does not depend on the order of its fields.
template <class Counts>
Digest digest_at(const Axis& axis, std::uint64_t position, Fields& fields, std::string& text, Counts counts) {
  fields.clear();
  axis.read(position, fields);
  Digest sum = 0;
  for (const auto& [key, cell] : fields.list) {
    if (!counts(key)) continue;
    text.assign(1, static_cast<char>(cell.kind()));
    cell.append_to(text);
    sum += digest_of(text.data(), text.size(), key);
  }
  return sum;
}

class PickedAxis : public Axis {
 public:
  PickedAxis(AxisPtr whole, std::vector<std::uint32_t> picks)
      : whole_(std::move(whole)), picks_(std::move(picks)) {
    size_ = picks_.size();
    uses_ = whole_->uses();
  }
  void read(std::uint64_t position, Fields& out) const override { whole_->read(picks_[position], out); }
  std::vector<const Axis*> parts() const override { return {whole_.get()}; }

 private:
  AxisPtr whole_;
  std::vector<std::uint32_t> picks_;
};

/// The first of each set of positions that agree on the keys that count.
template <class Counts>
AxisPtr distinct(const AxisPtr& axis, const Location& location, Counts counts) {
  if (std::ranges::none_of(axis->uses(), counts, &KeyUse::key)) {
    return std::make_shared<PickedAxis>(axis, std::vector<std::uint32_t>{0});
  }
  if (axis->size() > most_compared) {
    fail(location, "overriding a key here means comparing more than the limit of {} records", most_compared);
  }
  std::vector<std::pair<Digest, std::uint32_t>> digests(axis->size());
  Fields fields;
  std::string text;
  for (std::uint32_t i = 0; i < digests.size(); ++i)
    digests[i] = {digest_at(*axis, i, fields, text, counts), i};
  std::ranges::sort(digests);
  std::vector<std::uint32_t> picks;
  for (std::size_t i = 0; i < digests.size(); ++i) {
    if (i == 0 || digests[i].first != digests[i - 1].first) picks.push_back(digests[i].second);
  }
  std::ranges::sort(picks);
  return picks.size() == digests.size() ? axis : std::make_shared<PickedAxis>(axis, std::move(picks));
}

class OverlayAxis : public Axis {
 public:
  OverlayAxis(AxisPtr base, AxisPtr over) : base_(std::move(base)), over_(std::move(over)) {
    size_ = within_job_limit(capped_product(base_->size(), over_->size()));
    uses_ = base_->uses();
    for (const KeyUse& use : over_->uses()) {
      const auto old = std::ranges::find(uses_, use.key, &KeyUse::key);
      if (old == uses_.end()) {
        uses_.push_back(use);
      } else if (use.always) {
        *old = use;
      } else {
        old->absorb(use);
      }
    }
  }

  void read(std::uint64_t position, Fields& out) const override {
    std::vector<Field>& list = out.list;
    const std::size_t begin = list.size();
    base_->read(position / over_->size(), out);
    const std::size_t middle = list.size();
    over_->read(position % over_->size(), out);
    std::size_t kept = middle;
    for (std::size_t i = middle; i < list.size(); ++i) {
      Field* const old = std::ranges::find(&list[begin], &list[middle], list[i].key, &Field::key);
      Field& place = old != &list[middle] ? *old : list[kept++];
      place = list[i];
    }
    list.resize(kept);
  }

  std::vector<const Axis*> parts() const override { return {base_.get(), over_.get()}; }

 private:
  AxisPtr base_;
  AxisPtr over_;
};

}  // namespace

AxisPtr overlay(AxisPtr base, const AxisPtr& over, const Location& location) {
  const auto survives = [&](KeyId key) { return !over->use_of(key) || !over->use_of(key)->always; };
  const auto partly_set = [&](KeyId key) { return over->use_of(key) && survives(key); };
  const bool may_repeat = std::ranges::any_of(base->uses(), partly_set, &KeyUse::key);
  base = std::make_shared<OverlayAxis>(distinct(base, location, survives), over);
  return may_repeat ? distinct(base, location, [](KeyId) { return true; }) : base;
}

std::uint64_t count_repeats(const AxisPtr& axis, const Location& location) {
  return axis->size() - distinct(axis, location, [](KeyId) { return true; })->size();
}

void drop_repeated_grids(std::vector<Grid>& grids) {
  if (grids.size() < 2) return;
  // A long axis is told by its identity: it is a range, or was put into each grid by the override.
  constexpr std::uint64_t most_read = 1 << 16;
  Fields fields;
  std::string text;
  std::set<Digest> seen;
  std::erase_if(grids, [&](const Grid& grid) {
    Digest sum = 0;
    for (const AxisPtr& axis : grid) {
      Digest digest = axis->size() > most_read ? reinterpret_cast<std::uintptr_t>(axis.get()) : 0;
      for (std::uint64_t i = 0; i < axis->size() && axis->size() <= most_read; ++i) {
        digest += digest_at(*axis, i, fields, text, [](KeyId) { return true; });
        digest = digest_of(&digest, sizeof digest, 0);
      }
      sum += digest;
    }
    return !seen.insert(sum).second;
  });
}

}  // namespace mutatis
