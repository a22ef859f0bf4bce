#include "io/system/file.h"

#include <cerrno>
#include <filesystem>
#include <memory>

#include <fcntl.h>
#include <iconv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/core/text.h"

namespace mutatis {
namespace {

std::string utf16_to_utf8(std::string_view bytes, const std::string& path) {
  std::string text;
  if (!transcode(bytes, "UTF-16", "UTF-8", text)) {
    fail(Location(path).at_offset(text, text.size()), "this is not valid UTF-16");
  }
  return text;
}

/// Faulting in a large buffer 4 KB at a time takes longer than filling it.
void prefer_huge_pages(std::string& buffer) {
  constexpr std::size_t huge_page = 2 << 20;
  void* start = buffer.data();
  std::size_t size = buffer.capacity();
  if (std::align(huge_page, huge_page, start, size)) madvise(start, size, MADV_HUGEPAGE);
}

}  // namespace

bool Descriptor::close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

std::string read_all(int descriptor, std::string_view name) {
  // Room for the read that finds the end, and for the padding that simdjson reads past it.
  constexpr std::size_t spare = 4096;
  const auto check_size = [&](std::uint64_t size) {
    if (size > limits::file_bytes) fail(Location(name), "larger than the limit of 2 GiB for one file");
  };
  struct stat status {};
  if (fstat(descriptor, &status) != 0) fail_errno(name, "read");
  check_size(status.st_size);
  std::string bytes;
  bytes.reserve(status.st_size + spare);
  prefer_huge_pages(bytes);
  bytes.resize(bytes.capacity());
  std::size_t size = 0;
  while (const ssize_t count = read(descriptor, bytes.data() + size, bytes.size() - size)) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail_errno(name, "read");
    check_size(size += count);
    if (size == bytes.size()) bytes.resize(std::min(2 * size, limits::file_bytes + spare));
  }
  bytes.resize(size);
  return bytes;
}

std::ptrdiff_t read_up_to(int descriptor, char* buffer, std::size_t size) {
  std::size_t done = 0;
  while (done < size) {
    const ssize_t count = read(descriptor, buffer + done, size - done);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return -1;
    if (count > 0) done += count;
  }
  return static_cast<std::ptrdiff_t>(done);
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(count);
  }
  return true;
}

std::string read_file(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) fail_errno(path, "open");
  return read_all(file.get(), path);
}

bool transcode(std::string_view bytes, const char* from, const char* to, std::string& text) {
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) fail_errno(from, "convert");
  text.resize(bytes.size() * 2);
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return in_left == 0;
}

std::string read_text(const std::string& path) {
  std::string text = read_file(path);
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) return utf16_to_utf8(text, path);
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  return text;
}

void make_folders(const std::string& path) {
  if (mkdir(path.c_str(), 0777) == 0) return;
  std::error_code error;
  std::filesystem::create_directories(path, error);
  errno = error.value();
  if (error) fail_errno(path, "create the folder");
}

std::string path_beside(std::string_view named_in, std::string_view path) {
  return std::string(named_in.substr(0, path.starts_with('/') ? 0 : named_in.rfind('/') + 1)).append(path);
}

std::string extension_of(std::string_view path) {
  const std::size_t dot = path.find_last_of("./");
  return dot != std::string_view::npos && path[dot] == '.' ? to_lower(path.substr(dot + 1)) : "";
}

}  // namespace mutatis
