#include "engine/value/cell.h"

#include "engine/core/text.h"
#include "engine/value/json_text.h"
#include "engine/value/number.h"

namespace mutatis {

Value Cell::to_value() const {
  return is_scalar() ? Value{.kind = kind_, .quoted = quoted_, .text = std::string(text())} : tree();
}

void Cell::append_to(std::string& out) const {
  if (!is_scalar()) return append_json(out, tree());
  out += kind_ == Kind::null && present_ ? "null" : text();
}

void Cell::append_json_to(std::string& out) const {
  // The common cases, without building a Value.
  if (kind_ == Kind::text) return append_json_string(out, text());
  if (!is_scalar() || (kind_ == Kind::number && is_json_number(text()))) return append_to(out);
  append_json(out, to_value());
}

std::string Cell::str() const {
  std::string out;
  append_to(out);
  return out;
}

}  // namespace mutatis
