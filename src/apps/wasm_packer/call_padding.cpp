#include "apps/wasm_packer/call_padding.hpp"

#include <stdexcept>

namespace gmr::wasm {
namespace {

// From the WebAssembly specification's binary format, and its first form of exceptions.
enum Opcode : std::uint8_t {
  nop = 0x01,
  block = 0x02,
  if_then = 0x04,
  otherwise = 0x05,
  try_block = 0x06,
  catch_tag = 0x07,
  rethrow = 0x09,
  end = 0x0B,
  br = 0x0C,
  br_if = 0x0D,
  br_table = 0x0E,
  return_value = 0x0F,
  call = 0x10,
  call_indirect = 0x11,
  delegate = 0x18,
  catch_all = 0x19,
  select = 0x1B,
  local_get = 0x20,
  table_set = 0x26,
  first_load = 0x28,
  last_store = 0x3E,
  memory_size = 0x3F,
  i64_const = 0x42,
  f32_const = 0x43,
  f64_const = 0x44,
  first_numeric = 0x45,
  last_numeric = 0xC4,
  prefix = 0xFC,
};
constexpr std::uint8_t last_saturating = 7;
constexpr std::uint8_t memory_copy = 10;
constexpr std::uint8_t memory_fill = 11;

class Padder {
 public:
  explicit Padder(std::string_view body) : reader_(body) {}

  std::string padded() {
    const std::uint32_t groups_of_locals = reader_.number();
    out_ = number(groups_of_locals);
    copy_numbers(2 * groups_of_locals);
    for (bool after_call = false; !reader_.at_end();) {
      const std::uint8_t code = reader_.byte();
      if (after_call &&
          (code == try_block || code == catch_tag || code == catch_all || code == delegate)) {
        out_ += static_cast<char>(nop);
      }
      out_ += static_cast<char>(code);
      copy_operands(code);
      after_call = code == call || code == call_indirect;
    }
    return out_;
  }

 private:
  void copy_numbers(std::uint32_t count) {
    while (count > 0) {
      const std::uint8_t byte = reader_.byte();
      out_ += static_cast<char>(byte);
      if (byte < 0x80) --count;
    }
  }

  std::uint32_t copy_number() {
    const std::uint32_t value = reader_.number();
    out_ += number(value);
    return value;
  }

  void copy_operands(std::uint8_t code) {
    const auto in = [code](Opcode first, Opcode last) { return code >= first && code <= last; };
    if (in(block, if_then) || in(try_block, rethrow) || in(br, br_if) || code == call ||
        code == delegate || in(local_get, table_set) || in(memory_size, i64_const)) {
      copy_numbers(1);
    } else if (code == call_indirect || in(first_load, last_store)) {
      copy_numbers(2);
    } else if (code == br_table) {
      copy_numbers(copy_number() + 1);
    } else if (in(f32_const, f64_const)) {
      out_ += reader_.bytes(code == f32_const ? 4 : 8);
    } else if (code == prefix) {
      const std::uint32_t second = copy_number();
      if (second == memory_copy || second == memory_fill) {
        copy_numbers(second == memory_copy ? 2 : 1);
      } else if (second > last_saturating) {
        refuse(code);
      }
    } else if (code > nop && code != otherwise && code != end && code != return_value &&
               !in(catch_all, select) && !in(first_numeric, last_numeric)) {
      refuse(code);
    }
  }

  [[noreturn]] static void refuse(std::uint8_t code) {
    throw std::runtime_error("the packer does not know opcode " + std::to_string(code));
  }

  Reader reader_;
  std::string out_;
};

}  // namespace

void pad_calls(Module& module) {
  Reader code(module.section(SectionId::code));
  std::string padded = number(code.number());
  while (!code.at_end()) padded += sized(Padder(code.sized()).padded());
  module.section(SectionId::code) = std::move(padded);
}

}  // namespace gmr::wasm
