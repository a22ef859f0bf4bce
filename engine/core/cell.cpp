#include "engine/core/cell.h"

#include "engine/core/json_text.h"

namespace mutatis {

Value Cell::to_value() const {
  return is_scalar() ? Value{.kind = kind_, .quoted = quoted_, .text = std::string(text())} : tree();
}

void Cell::append_to(std::string& out) const {
  if (!is_scalar()) return append_json(out, tree());
  out += kind_ == Kind::null && present_ ? "null" : text();
}

std::string Cell::str() const {
  std::string out;
  append_to(out);
  return out;
}

}  // namespace mutatis
