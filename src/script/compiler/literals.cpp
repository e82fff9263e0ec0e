// Numbers, strings, regular expressions, arrays, hashes and ranges.
#include "script/compiler/generator.hpp"

namespace gmr::compiler {
namespace {

// A long Array or Hash is built this many registers at a time.
constexpr int batch = 64;

std::optional<std::int64_t> in_64_bits(const pm_integer_t& integer) {
  if (integer.values != nullptr && integer.length > 2) return std::nullopt;
  std::uint64_t size = integer.values != nullptr ? integer.values[0] : integer.value;
  if (integer.values != nullptr && integer.length == 2)
    size |= std::uint64_t{integer.values[1]} << 32;
  if (size > std::uint64_t{INT64_MAX} + (integer.negative ? 1 : 0)) return std::nullopt;
  return static_cast<std::int64_t>(integer.negative ? 0 - size : size);
}

}  // namespace

std::optional<std::int64_t> Generator::small_integer(Node node) {
  return node.is(PM_INTEGER_NODE) ? in_64_bits(node.as<pm_integer_node_t>().value) : std::nullopt;
}

// Loads what takes one instruction and no other register, or else returns false.
bool Generator::load_simple(Reg to, Node node) {
  const auto emit_named = [&](Op op, std::string_view text) {
    code().emit(op, to, code().symbol(text));
  };
  switch (node->type) {
    case PM_NIL_NODE: code().emit(Op::LOADNIL, to); break;
    case PM_TRUE_NODE: code().emit(Op::LOADT, to); break;
    case PM_FALSE_NODE: code().emit(Op::LOADF, to); break;
    case PM_SELF_NODE: code().emit(Op::LOADSELF, to); break;
    case PM_SOURCE_LINE_NODE: load_integer(to, tree_.line_of(node->location.start)); break;
    case PM_INTEGER_NODE: {
      const auto value = small_integer(node);
      if (value) load_integer(to, *value);
      return value.has_value();
    }
    case PM_FLOAT_NODE:
      code().emit(Op::LOADL, to, code().literal(node.as<pm_float_node_t>().value));
      break;
    case PM_SYMBOL_NODE:
      emit_named(Op::LOADSYM, bytes(node.as<pm_symbol_node_t>().unescaped));
      break;
    case PM_LOCAL_VARIABLE_READ_NODE:
      load(to, variable(name(node.as<pm_local_variable_read_node_t>().name)));
      break;
    case PM_IT_LOCAL_VARIABLE_READ_NODE: load(to, it_variable()); break;
    case PM_INSTANCE_VARIABLE_READ_NODE:
      emit_named(Op::GETIV, name(node.as<pm_instance_variable_read_node_t>().name));
      break;
    case PM_CLASS_VARIABLE_READ_NODE:
      emit_named(Op::GETCV, name(node.as<pm_class_variable_read_node_t>().name));
      break;
    case PM_CONSTANT_READ_NODE:
      emit_named(Op::GETCONST, name(node.as<pm_constant_read_node_t>().name));
      break;
    default: return false;
  }
  return true;
}

void Generator::load_integer(Reg to, std::int64_t value) {
  const auto low = static_cast<int>(value);
  if (value >= -1 && value <= 7) {
    code().emit(static_cast<Op>(static_cast<int>(Op::LOADI_0) + low), to);
  } else if (value >= 0 && value <= UINT8_MAX) {
    code().emit(Op::LOADI, to, low);
  } else if (value >= INT16_MIN && value <= INT16_MAX) {
    code().emit(Op::LOADI16, to, low);
  } else if (value >= INT32_MIN && value <= INT32_MAX) {
    code().emit(Op::LOADI32, to, low >> 16, low);
  } else {
    code().emit(Op::LOADL, to, code().literal(value));
  }
}

Reg Generator::push_integer(std::int64_t value) {
  const Reg to = claim();
  load_integer(to, value);
  return to;
}

Reg Generator::push_integer(const pm_integer_t& value) {
  if (const auto small = in_64_bits(value)) return push_integer(*small);
  pm_buffer_t buffer{};
  pm_integer_string(&buffer, &value);
  std::string digits(buffer.value, buffer.length);
  pm_buffer_free(&buffer);
  if (value.negative) digits.erase(0, 1);

  const Reg to = top();
  if (digits.size() <= longest_big_integer) {
    push_op(Op::LOADL, code().literal(BigInteger{digits}));
  } else {
    send(push_string(digits), "to_i");
  }
  if (value.negative) send(to, "-@");
  return to;
}

// There is no Rational or Complex, unless the game has made its own.
void Generator::unsupported_number(Node node) {
  const Reg value = claim();
  if (node.is(PM_RATIONAL_NODE)) {
    push_integer(node.as<pm_rational_node_t>().numerator);
    push_integer(node.as<pm_rational_node_t>().denominator);
    return send(value, "Rational", Op::SSEND);
  }
  push_integer(0);
  push(node.as<pm_imaginary_node_t>().numeric);
  send(value, "Complex", Op::SSEND);
}

Reg Generator::push_string(std::string_view text) {
  const auto push_piece = [&] {
    const std::string piece(text.substr(0, longest_string));
    text.remove_prefix(piece.size());
    return push_op(Op::STRING, code().literal(piece));
  };
  const Reg value = push_piece();
  while (!text.empty()) {
    pop_to(push_piece());
    code().emit(Op::STRCAT, value);
  }
  return value;
}

void Generator::string(Node node, std::string_view text) {
  const Reg value = push_string(text);
  if (node.has(PM_STRING_FLAGS_FROZEN)) code().emit(Op::FREEZE, value);
}

Reg Generator::push_interpolation(Nodes parts) {
  // Joins the plain parts at the front, such as the lines of a heredoc.
  const auto take_text = [&] {
    std::string text;
    for (; !parts.empty() && Node(parts[0]).is(PM_STRING_NODE); parts = parts.subspan(1)) {
      text += bytes(Node(parts[0]).as<pm_string_node_t>().unescaped);
    }
    return text;
  };
  const Reg value = push_string(take_text());
  while (!parts.empty()) {
    if (Node(parts[0]).is(PM_STRING_NODE)) {
      push_string(take_text());
    } else {
      push(parts[0]);
      parts = parts.subspan(1);
    }
    code().emit(Op::STRCAT, value);
    pop_to(value + 1);
  }
  return value;
}

Reg Generator::push_regexp(Node node, const std::function<void()>& push_source) {
  const Reg value = push_constant("Regexp");
  push_source();
  push_integer((node.has(PM_REGULAR_EXPRESSION_FLAGS_IGNORE_CASE) ? 1 : 0) |
               (node.has(PM_REGULAR_EXPRESSION_FLAGS_EXTENDED) ? 2 : 0) |
               (node.has(PM_REGULAR_EXPRESSION_FLAGS_MULTI_LINE) ? 4 : 0));
  send(value, "compile");
  return value;
}

void Generator::regexp(Node node) {
  const Reg value = top();
  const auto interpolated = [&](const pm_node_list_t& parts) {
    const auto push_source = [&] { push_interpolation(nodes(parts)); };
    if (!node.has(PM_REGULAR_EXPRESSION_FLAGS_ONCE)) return void(push_regexp(node, push_source));
    // /#{text}/o is kept in a hidden global, named after the source and the place in it.
    const int kept =
        code().symbol("once " + std::to_string(std::hash<std::string_view>()(source_.text)) + " " +
                      std::to_string(node->node_id));
    Label known;
    code().jump_if(Op::JMPIF, push_op(Op::GETGV, kept), known);
    pop_to(value);
    code().emit(Op::SETGV, push_regexp(node, push_source), kept);
    code().bind(known);
  };
  const auto plain = [&](const pm_string_t& text) {
    push_regexp(node, [&] { push_string(bytes(text)); });
  };
  switch (node->type) {
    case PM_REGULAR_EXPRESSION_NODE:
      return plain(node.as<pm_regular_expression_node_t>().unescaped);
    case PM_INTERPOLATED_REGULAR_EXPRESSION_NODE:
      return interpolated(node.as<pm_interpolated_regular_expression_node_t>().parts);
    case PM_MATCH_LAST_LINE_NODE: plain(node.as<pm_match_last_line_node_t>().unescaped); break;
    default: interpolated(node.as<pm_interpolated_match_last_line_node_t>().parts);
  }
  // Alone in a condition, it is matched against $_.
  read_global("$_");
  send(value, "=~");
}

Reg Generator::push_array(Nodes elements) {
  const Reg array = top();
  bool exists = false;
  const auto flush = [&] {
    const int count = top() - array;
    if (!exists) code().emit(Op::ARRAY, array, count);
    if (exists && count > 1) code().emit(Op::ARYPUSH, array, count - 1);
    exists = true;
    pop_to(array);
    claim();
  };
  for (const Node element : elements) {
    const bool is_splat = element.is(PM_SPLAT_NODE);
    if (!is_spread(element)) {
      push(element);
      if (top() - array >= batch) flush();
      continue;
    }
    const bool is_first = top() == array;
    if (!is_first) flush();
    const Node list = is_splat ? element.as<pm_splat_node_t>().expression : Node();
    list ? push(list) : push_variable(forwarded(element, "*"));
    code().emit(is_first ? Op::ARYSPLAT : Op::ARYCAT, array);
    exists = true;
    pop_to(array + 1);
  }
  flush();
  return array;
}

Reg Generator::push_hash(Nodes elements) {
  const Reg hash = top();
  bool exists = false;
  const auto flush = [&] {
    const int pairs = (top() - hash) / 2;
    if (!exists) code().emit(Op::HASH, hash, pairs);
    if (exists && pairs > 0) code().emit(Op::HASHADD, hash, pairs);
    exists = true;
    pop_to(hash);
    claim();
  };
  for (const Node element : elements) {
    if (element.is(PM_ASSOC_NODE)) {
      push(element.as<pm_assoc_node_t>().key);
      push(element.as<pm_assoc_node_t>().value);
      if (top() - hash >= batch) flush();
      continue;
    }
    flush();
    const Node other = element.as<pm_assoc_splat_node_t>().value;
    pop_to(other ? push(other) : push_variable(forwarded(element, "**")));
    code().emit(Op::HASHCAT, hash);
  }
  flush();
  return hash;
}

void Generator::range(const pm_range_node_t& node) {
  const Reg value = push(node.left);
  push(node.right);
  code().emit(Node(&node).has(PM_RANGE_FLAGS_EXCLUDE_END) ? Op::RANGE_EXC : Op::RANGE_INC, value);
}

}  // namespace gmr::compiler
