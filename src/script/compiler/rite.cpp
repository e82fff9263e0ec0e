// Writes mruby's bytecode file: a header, then sections for code, lines and local variables. Each
// section lists the units depth first. Numbers are big-endian, but for floats.
#include <bit>
#include <map>
#include <string_view>

#include "script/compiler/bytecode.hpp"

namespace gmr::compiler {
namespace {

enum LiteralTag : std::uint8_t { string_tag = 0, integer_tag = 3, float_tag = 5, big_tag = 7 };
constexpr int packed_line_map = 2;
constexpr int unnamed_local = 0xFFFF;

template <int Bytes>
void put(std::string& out, std::uint64_t number) {
  for (int i = Bytes - 1; i >= 0; --i) out += static_cast<char>(number >> (8 * i));
}

void put_text(std::string& out, std::string_view text) {
  put<2>(out, text.size());
  out += text;
}

// Seven bits to a byte, lowest first.
void put_packed(std::string& out, std::uint32_t number) {
  for (; number >= 0x80; number >>= 7) out += static_cast<char>(number | 0x80);
  out += static_cast<char>(number);
}

void put_record(std::string& out, const std::string& record) {
  put<4>(out, record.size() + 4);
  out += record;
}

void put_section(std::string& out, std::string_view name, const std::string& body) {
  out += name;
  put<4>(out, body.size() + 8);
  out += body;
}

void put_literal(std::string& out, const Literal& literal) {
  if (const auto* text = std::get_if<std::string>(&literal)) {
    put<1>(out, string_tag);
    put_text(out, *text);
    out += '\0';
  } else if (const auto* integer = std::get_if<std::int64_t>(&literal)) {
    put<1>(out, integer_tag);
    put<8>(out, *integer);
  } else if (const auto* real = std::get_if<double>(&literal)) {
    put<1>(out, float_tag);
    for (int i = 0; i < 8; ++i) put<1>(out, std::bit_cast<std::uint64_t>(*real) >> (8 * i));
  } else {
    const std::string& digits = std::get<BigInteger>(literal).digits;
    put<1>(out, big_tag);
    put<1>(out, digits.size());
    put<1>(out, 10);
    out += digits;
  }
}

void put_code(std::string& out, const Unit& unit) {
  std::string record;
  put<2>(record, unit.locals.size() + 1);
  put<2>(record, unit.registers);
  put<2>(record, unit.children.size());
  put<2>(record, unit.handlers.size());
  put<4>(record, unit.code.size());
  record.append(unit.code.begin(), unit.code.end());
  for (const Handler& handler : unit.handlers) {
    put<1>(record, static_cast<int>(handler.kind));
    for (const int field : {handler.begin, handler.end, handler.target}) put<4>(record, field);
  }
  put<2>(record, unit.literals.size());
  for (const Literal& literal : unit.literals) put_literal(record, literal);
  put<2>(record, unit.symbols.size());
  for (const std::string& symbol : unit.symbols) {
    put_text(record, symbol);
    record += '\0';
  }
  put_record(out, record);
  for (const Unit& child : unit.children) put_code(out, child);
}

void put_lines(std::string& out, const Unit& unit) {
  std::string steps;
  Unit::Line before;
  for (const Unit::Line& line : unit.lines) {
    put_packed(steps, line.offset - before.offset);
    put_packed(steps, static_cast<std::uint32_t>(line.number) - before.number);
    before = line;
  }
  std::string record;
  put<2>(record, 1);  // one file,
  put<4>(record, 0);  // from the first instruction on,
  put<2>(record, 0);  // with the first name
  put<4>(record, steps.size());
  put<1>(record, packed_line_map);
  put_record(out, record + steps);
  for (const Unit& child : unit.children) put_lines(out, child);
}

struct LocalNames {
  void add(const Unit& unit) {
    for (const std::string& name : unit.locals) {
      if (name.empty()) {
        put<2>(uses, unnamed_local);
        continue;
      }
      const auto [entry, is_new] = numbers.try_emplace(name, numbers.size());
      if (entry->second == unnamed_local) throw TooLarge("this file has too many variables");
      if (is_new) put_text(names, name);
      put<2>(uses, entry->second);
    }
    for (const Unit& child : unit.children) add(child);
  }

  std::map<std::string_view, std::size_t> numbers;
  std::string names;
  std::string uses;
};

}  // namespace

std::string to_rite(const Unit& unit, const std::string& file) {
  if (file.size() > longest_string) throw TooLarge("the file's name is too long");
  std::string sections;
  std::string code = "0300";
  put_code(code, unit);
  put_section(sections, "IREP", code);

  std::string lines;
  put<2>(lines, 1);
  put_text(lines, file);
  put_lines(lines, unit);
  put_section(sections, {"DBG\0", 4}, lines);

  LocalNames locals;
  locals.add(unit);
  std::string count;
  put<4>(count, locals.numbers.size());
  put_section(sections, "LVAR", count + locals.names + locals.uses);
  put_section(sections, {"END\0", 4}, "");

  constexpr std::size_t header_size = 20;
  std::string out = "RITE0300";
  put<4>(out, header_size + sections.size());
  return out + "GMR 0000" + sections;
}

}  // namespace gmr::compiler
