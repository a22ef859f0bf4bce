#pragma once

#include <string>
#include <string_view>

#include "engine/rewrite/replacer.h"

namespace mutatis {

/// iconv's name for the encoding, if the bytes start with UTF-16's byte order mark. Else null.
const char* utf16_encoding(std::string_view bytes);

/// The content of one file at a time: scanned once, then spliced for each variant. For one thread.
class Content {
 public:
  /// `bytes` must outlive the calls that follow.
  void scan(std::string_view bytes, const Matcher& matcher, const Matcher::Request& request);
  /// The new bytes, in the file's own encoding.
  std::string_view splice(const Replacer& replacer);

  bool is_utf16() const { return encoding_ != nullptr; }
  /// These three speak of the text as UTF-8.
  SourceText& source() { return source_; }
  const Matches& matches() const { return matches_; }
  const Spliced& spliced() const { return spliced_; }

 private:
  std::string_view bytes_;
  const char* encoding_ = nullptr;
  std::string decoded_;
  std::string encoded_;
  SourceText source_{{}, nullptr};
  Matcher::Scratch scratch_;
  Matches matches_;
  Spliced spliced_;
};

}  // namespace mutatis
