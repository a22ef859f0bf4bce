#pragma once

#include <exception>
#include <string>
#include <string_view>

#include "io/system/file.h"

namespace mutatis {

/// Thrown when the reader of stdout has gone, as `head` does. It ends the run quietly.
struct ClosedPipe : std::exception {};

/// Where a command's data goes: stdout, or a file that is replaced only by commit(). It does not buffer.
class Output {
 public:
  /// An empty path, or `-`, is stdout.
  explicit Output(const std::string& path = {});
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  void write(std::string_view bytes);
  /// Puts the file in place, durably. Without this call the old file stays as it was.
  void commit();

 private:
  int descriptor() const;

  std::string name_ = "stdout";
  std::string target_;
  std::string temporary_;
  Descriptor file_;
};

/// Writes a whole output and commits it.
void write_output(const std::string& path, std::string_view bytes);

}  // namespace mutatis
