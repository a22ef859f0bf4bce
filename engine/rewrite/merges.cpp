#include "engine/rewrite/merges.h"

#include <array>
#include <bit>
#include <bitset>
#include <cstring>
#include <unordered_map>

#include "engine/core/text.h"

namespace mutatis {
namespace {

constexpr std::size_t mask_bytes = 64;

/// A bit for each of 64 bytes that can be part of a name. Written so that the compiler uses vectors.
std::uint64_t name_byte_mask(const char* bytes) {
  static_assert(std::endian::native == std::endian::little);
  std::array<std::uint8_t, mask_bytes> flags;
  for (std::size_t i = 0; i < mask_bytes; ++i) {
    const auto c = static_cast<std::uint8_t>(bytes[i]);
    const bool letter = static_cast<std::uint8_t>((c | 0x20) - 'a') < 26;
    const bool digit = static_cast<std::uint8_t>(c - '0') < 10;
    flags[i] = letter + digit + (c == '_') + (c >> 7);
  }
  std::uint64_t mask = 0;
  for (std::size_t i = 0; i < mask_bytes; i += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, &flags[i], 8);
    // The product gathers the low bit of each byte in its top byte.
    mask |= (eight * 0x0102040810204080 >> 56) << i;
  }
  return mask;
}

template <class Visit>
void for_each_name(std::string_view text, Visit visit) {
  std::size_t begin = 0;
  std::uint64_t inside = 0;
  for (std::size_t base = 0; base <= text.size(); base += mask_bytes) {
    std::array<char, mask_bytes> tail{};
    const bool is_last = text.size() - base < mask_bytes;
    if (is_last) text.copy(tail.data(), mask_bytes, base);
    const std::uint64_t mask = name_byte_mask(is_last ? tail.data() : text.data() + base);
    for (std::uint64_t edges = mask ^ (mask << 1 | inside); edges != 0; edges &= edges - 1, inside ^= 1) {
      const std::size_t edge = base + std::countr_zero(edges);
      if (inside != 0) visit(std::string_view(text.data() + begin, edge - begin));
      begin = edge;
    }
  }
}

/// Rules most names out at a fraction of the cost of hashing them.
class NameSieve {
 public:
  void add(std::string_view name) { bits_[place(name)] = true; }
  bool may_hold(std::string_view name) const { return bits_[place(name)]; }

 private:
  static constexpr std::size_t size = 1 << 13;
  static std::size_t place(std::string_view name) {
    return (name.size() * 1153 + static_cast<unsigned char>(name.front()) * 67 +
            static_cast<unsigned char>(name.back())) %
           size;
  }
  std::bitset<size> bits_;
};

}  // namespace

std::vector<NameMerge> find_merges(const Matcher& matcher, SourceText& source, const Spliced& spliced) {
  struct Origin {
    std::string_view old_name;
    bool is_present = false;
  };
  const std::string_view text = source.text();
  if (spliced.edit_count() == 0 || !matcher.has_subwords()) return {};
  std::unordered_map<std::string_view, Origin> new_names;
  NameSieve sieve;
  for_each_renamed(source, spliced, [&](const Edit& edit) {
    if (!matcher.key(edit.rule).name || edit.after.size() == 0) return;
    const std::string_view name = edit.after.in(spliced.new_text());
    if (new_names.try_emplace(name, Origin{edit.before.in(text)}).second) sieve.add(name);
  });
  if (new_names.empty()) return {};

  bool found = false;
  for_each_name(text, [&](std::string_view name) {
    if (!sieve.may_hold(name)) return;
    if (const auto entry = new_names.find(name); entry != new_names.end())
      found = entry->second.is_present = true;
  });
  if (!found) return {};

  // A name that is itself renamed, as in a swap, makes way.
  for_each_renamed(source, spliced, [&](const Edit& edit) {
    const std::string_view name = edit.before.in(text);
    if (!name.empty() && sieve.may_hold(name)) new_names.erase(name);
  });
  std::vector<NameMerge> merges;
  for (const auto& [name, origin] : new_names) {
    if (origin.is_present) merges.emplace_back(origin.old_name, name);
  }
  std::ranges::sort(merges);
  return merges;
}

}  // namespace mutatis
