#include "engine/sweep/line.h"

#include <algorithm>
#include <utility>

#include "engine/sweep/job.h"

namespace mutatis {
namespace {

/// A shuffle keeps the lines of many grids at once, so they share the memory.
std::size_t memory_for_one_grid(const Space& space) {
  return std::max<std::size_t>((1 << 20) / space.grids().size(), 8 << 10);
}

}  // namespace

Line::Line(const Layout& layout, const Sweep& sweep, const Grid& grid)
    : bytes_to_remember_(memory_for_one_grid(sweep.spec().space)) {
  const Schema& schema = sweep.schema();
  const std::size_t most_remembered = bytes_to_remember_ / 64;
  for (std::size_t axis = 0; axis < grid.size(); ++axis) {
    if (grid[axis]->size() > 1) moving_.push_back(axis);
  }
  // Segments point at each other, so they must not move.
  segments_.reserve(layout.pieces().size());
  for (const Piece& piece : layout.pieces())
    add(piece, piece.per_job ? moving_ : schema.axes_behind(piece.keys, grid));
  for (Segment& segment : segments_) {
    std::uint64_t choices = 1;
    for (const std::size_t axis : segment.axes)
      choices = capped_product(choices, segment.sizes.emplace_back(grid[axis]->size()));
    if (segment.axes.size() < moving_.size() && choices <= most_remembered)
      segment.remembered.resize(choices);
    if (!segment.axes.empty())
      segment.reach = std::ranges::upper_bound(moving_, segment.axes.back()) - moving_.begin();
  }
  stale_.resize(moving_.size() + 1);
  for (Segment& segment : segments_) {
    for (std::size_t still = 0; still < segment.reach; ++still) stale_[still].push_back(&segment);
  }
}

void Line::add(const Piece& piece, const std::vector<std::size_t>& axes) {
  const Segment* const last = segments_.empty() ? nullptr : &segments_.back();
  const bool same_list = last && !piece.opens_list && piece.in_list == (last->list != nullptr);
  // What is written for each job should not drag along what could be remembered.
  const bool joins = same_list && (axes == last->axes || !piece.write ||
                                   (last->axes != moving_ && std::ranges::includes(last->axes, axes)));
  if (!joins) {
    Segment& segment = segments_.emplace_back(Segment{.axes = axes});
    if (piece.in_list) segment.list = piece.opens_list ? &segment : last->list;
  }
  segments_.back().pieces.push_back(piece);
}

inline void Line::refresh(Segment& segment, Job& job) {
  Span* memory = segment.remembered.data();
  if (!memory) return render(segment, job, nullptr);
  std::uint64_t choice = 0;
  for (std::size_t i = 0; i < segment.axes.size(); ++i)
    choice = choice * segment.sizes[i] + job.digit(segment.axes[i]);
  if (memory[choice].begin == unknown) return render(segment, job, memory + choice);
  segment.current = memory[choice];
}

inline Line::Span Line::shown(const Segment& segment) {
  const Span span = segment.current;
  const bool starts_list = segment.list && segment.list->offset == segment.offset && span.size != 0;
  return {span.begin + starts_list, span.size - starts_list};
}

const ByteBuffer& Line::update(Job& job) {
  Segment* const end = segments_.data() + segments_.size();
  // The line is built anew from here on.
  Segment* first = end;
  const std::uint64_t version = std::exchange(version_, 0);
  if (version == 0) {
    for (Segment& segment : segments_) refresh(segment, job);
    first = segments_.data();
  } else {
    std::size_t still = moving_.size();
    while (still > 0 && job.moved_since(moving_[still - 1], version)) --still;
    for (Segment* segment : stale_[still]) {
      const std::uint32_t old_size = segment->current.size;
      refresh(*segment, job);
      if (first != end) continue;
      if (segment->current.size != old_size || segment + 1 == end) {
        first = segment;
      } else {
        const Span span = shown(*segment);
        text_.overwrite(segment->offset, segment->texts.view().substr(span.begin, span.size));
      }
    }
  }
  if (first != end) text_.truncate(first->offset);
  for (; first != end; ++first) {
    first->offset = text_.size();
    const Span span = shown(*first);
    text_.append(first->texts, span.begin, span.size);
  }
  version_ = job.version();
  return text_;
}

void Line::render(Segment& segment, Job& job, Span* memory) {
  scratch_.clear();
  for (const Piece& piece : segment.pieces) piece.append_to(scratch_, job);
  segment.texts.truncate(segment.remembered_bytes);
  segment.current = {static_cast<std::uint32_t>(segment.remembered_bytes),
                     static_cast<std::uint32_t>(scratch_.size())};
  segment.texts.append(scratch_);
  if (!memory || scratch_.size() > bytes_to_remember_) return;
  *memory = segment.current;
  segment.remembered_bytes += scratch_.size();
  bytes_to_remember_ -= scratch_.size();
}

}  // namespace mutatis
