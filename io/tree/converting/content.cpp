#include "io/tree/converting/content.h"

#include "io/system/file.h"

namespace mutatis {

const char* utf16_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe")) return "UTF-16LE";
  return bytes.starts_with("\xfe\xff") ? "UTF-16BE" : nullptr;
}

void Content::scan(std::string_view bytes, const Matcher& matcher, const Matcher::Request& request) {
  bytes_ = bytes;
  encoding_ = request.is_path ? nullptr : utf16_encoding(bytes);
  const bool broken = encoding_ && !transcode(bytes, encoding_, "UTF-8", decoded_);
  if (broken) decoded_.clear();
  source_ = SourceText(encoding_ ? decoded_ : bytes, request.is_path ? nullptr : language_of(request.file));
  matcher.find(source_, request, scratch_, matches_);
  matches_.binary |= broken;
}

std::string_view Content::splice(const Replacer& replacer) {
  replacer.splice(source_, matches_, spliced_);
  if (spliced_.edit_count() == 0) return bytes_;
  if (!encoding_) return spliced_.new_text();
  if (!transcode(spliced_.new_text(), "UTF-8", encoding_, encoded_)) {
    fail({}, "a replacement is not valid UTF-8, so it cannot go into a UTF-16 file");
  }
  return encoded_;
}

}  // namespace mutatis
