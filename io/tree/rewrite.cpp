#include "io/tree/rewrite.h"

#include <atomic>
#include <future>
#include <map>

#include <unistd.h>

#include "engine/core/text.h"
#include "io/system/paths.h"
#include "io/tree/converting/converter.h"
#include "io/tree/converting/links.h"

namespace mutatis {
namespace {

FileIdentities identify_own_files(const std::vector<std::string>& paths) {
  FileIdentities identities;
  struct stat status {};
  for (const std::string& path : paths) {
    if (stat(path.c_str(), &status) == 0) identities.emplace_back(status.st_dev, status.st_ino);
  }
  // As in `mutatis rewrite a b > changes.patch`.
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (fstat(stream, &status) == 0) identities.emplace_back(status.st_dev, status.st_ino);
  }
  return identities;
}

/// Warns once for each pair of names that become one, however many files hold both.
class MergeWarnings {
 public:
  void add(const FileBatch::Merge& merge) {
    Files& files = pairs_[merge.names];
    if (files.count++ == 0) files.first = merge.file;
  }

  void issue(const Warn& warn) const {
    constexpr std::size_t most_shown = 20;
    std::size_t shown = 0;
    for (const auto& [names, files] : pairs_) {
      if (shown++ == most_shown)
        return warn(fmt::format("and {} like those", counted(pairs_.size() - most_shown, "more merge")));
      const std::string others =
          files.count > 1 ? fmt::format(" (and {})", counted(files.count - 1, "other file")) : "";
      warn(located(Location(files.first), fmt::format("'{}' becomes '{}', which the file already uses{}",
                                                      names.first, names.second, others)));
    }
  }

 private:
  struct Files {
    std::string first;
    std::size_t count = 0;
  };
  std::map<NameMerge, Files> pairs_;
};

class TreeRewrite {
 public:
  TreeRewrite(RewriteRequest request, const Pipeline& pipeline, const RewriteEvents& events, Disk& disk)
      : request_(std::move(request)),
        pipeline_(pipeline),
        events_(events),
        disk_(disk),
        listing_(request_.paths, {request_.no_ignore, copies() ? GlobSet() : request_.globs}),
        own_files_(identify_own_files(request_.own_files)),
        renames_(request_.variants.size()) {}

  RewriteSummary run() {
    compile_rules_while_listing();
    open_destination();
    convert_files();
    convert_links();
    merges_.issue(events_.warn);
    destination_->finish(changes_, rules_->matcher, summary_, [this] { poll(); });
    record_counts();
    return std::move(summary_);
  }

 private:
  bool copies() const { return request_.action == RewriteRequest::Action::copy; }

  void poll() const {
    if (events_.interrupted()) throw Error("interrupted");
  }

  void compile_rules_while_listing() {
    constexpr std::size_t worth_a_thread = 50;
    const bool overlap = pipeline_.threads() > 1 && request_.rules.rules.size() >= worth_a_thread;
    auto compiled = std::async(overlap ? std::launch::async : std::launch::deferred, [this] {
      const Stats::Timer timer(pipeline_.stats(), "compile (serial)");
      return std::make_unique<CompiledRules>(std::move(request_.rules), request_.variants);
    });
    while (compiled.wait_for(std::chrono::seconds(0)) == std::future_status::timeout && list_ahead(256))
      continue;
    rules_ = compiled.get();
  }

  bool list_ahead(std::size_t count) {
    while (count > 0 && listing_.read_ahead()) --count;
    return count == 0;
  }

  void open_destination() {
    const RunSetting setting{request_, listing_.roots(), pipeline_, events_, disk_};
    const bool in_place = request_.action == RewriteRequest::Action::write;
    destination_ = in_place   ? make_in_place_writer(setting)
                   : copies() ? make_copy_writer(setting)
                              : make_preview(setting);
    converters_.resize(pipeline_.threads());
  }

  Converter& converter_of(unsigned thread) {
    if (!converters_[thread]) {
      const Converter::Shared shared{request_,   *rules_,       listing_,
                                     own_files_, *destination_, pipeline_.stats()};
      converters_[thread] = std::make_unique<Converter>(shared, thread);
    }
    return *converters_[thread];
  }

  bool fill(FileBatch& batch) {
    poll();
    // Batches start small, so that a tree of a few huge files still uses every thread.
    constexpr std::size_t largest_batch = 48;
    const std::size_t size = std::min(1 + started_ / 16, largest_batch);
    // The listing runs ahead of the work, so that the progress bar soon has its total.
    list_ahead(4 * size);
    total_ = listing_.total();
    batch = {};
    for (TreeEntry entry; batch.entries.size() < size && listing_.next(entry);)
      batch.entries.push_back(std::move(entry));
    started_ += batch.entries.size();
    return !batch.entries.empty();
  }

  void absorb(Yield& yield) {
    if (!yield.output.empty()) events_.print(std::exchange(yield.output, {}));
    std::ranges::move(yield.changes, std::back_inserter(changes_));
    summary_.add(std::move(yield.summary));
  }

  void convert_files() {
    std::uint64_t done = 0;
    pipeline_.run<FileBatch>([this](FileBatch& batch) { return fill(batch); },
                             [this](FileBatch& batch, unsigned thread) {
                               for (TreeEntry& entry : batch.entries)
                                 converter_of(thread).convert(std::move(entry), batch);
                             },
                             [&](FileBatch& batch) {
                               absorb(batch.yield);
                               for (const auto& [variant, from, to] : batch.renames)
                                 renames_[variant].add(from, to);
                               for (const FileBatch::Merge& merge : batch.merges) merges_.add(merge);
                               std::ranges::move(batch.links, std::back_inserter(links_));
                               events_.progress(done += batch.entries.size(), total_);
                             });
  }

  void convert_links() {
    Yield yield;
    for (WaitingLink& link : links_) {
      link.file.bytes = link.target;
      const TreeEntry& entry = link.file.entry;
      for (std::size_t variant = 0; variant < renames_.size(); ++variant) {
        const std::string& new_path = link.new_paths[variant];
        const std::string target = renames_[variant].new_target(
            entry.absolute(), join_path(entry.root->folder, new_path), link.target);
        converter_of(0).deliver({link.file, variant, new_path, link.pinned, target, target != link.target},
                                yield);
      }
    }
    absorb(yield);
  }

  void record_counts() const {
    Stats* stats = pipeline_.stats();
    if (!stats) return;
    stats->add_count("rules", rules_->matcher.rules().size());
    stats->add_count("files read", summary_.files_read);
    stats->add_count("bytes read", summary_.bytes_read);
    stats->add_count("files changed", summary_.files_changed);
    stats->add_count("edits", summary_.edits);
  }

  RewriteRequest request_;
  const Pipeline& pipeline_;
  const RewriteEvents& events_;
  Disk& disk_;
  Listing listing_;
  FileIdentities own_files_;
  std::unique_ptr<CompiledRules> rules_;
  std::unique_ptr<Destination> destination_;
  std::vector<std::unique_ptr<Converter>> converters_;
  std::size_t started_ = 0;
  /// The source sets it and the sink reads it.
  std::atomic<std::uint64_t> total_ = 0;
  std::vector<Change> changes_;
  std::vector<Renames> renames_;
  std::vector<WaitingLink> links_;
  MergeWarnings merges_;
  RewriteSummary summary_;
};

}  // namespace

RewriteSummary rewrite_tree(RewriteRequest request, const Pipeline& pipeline, const RewriteEvents& events,
                            Disk& disk) {
  if (request.paths.empty() || request.variants.empty()) fail({}, "a rewrite needs a path and a variant");
  if (request.variants.size() > 1 && request.action != RewriteRequest::Action::copy) {
    fail({}, "only a copy can have several variants");
  }
  return TreeRewrite(std::move(request), pipeline, events, disk).run();
}

}  // namespace mutatis
