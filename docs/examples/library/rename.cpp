// Renames across the current folder, after showing the diff. `mutatis undo` takes it back.
// usage: rename OLD NEW
#include <iostream>

#include <mutatis/rewrite.h>

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: rename OLD NEW");
  const mutatis::RewriteRules rules{.pairs = {{argv[1], argv[2]}}};
  mutatis::diff_tree(rules, {}, [](std::string_view part) { std::cout << part; });
  const mutatis::RewriteCounts counts = mutatis::write_tree(rules);
  std::cout << counts.edits << " edits in " << counts.files_changed << " files\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
