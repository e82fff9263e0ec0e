#include "script/debugging/bytecode.hpp"

#include <mruby/debug.h>

#include <set>
#include <string_view>

#include "script/debugging/internals.hpp"

namespace gmr::debugging {
namespace {

// Walks the table of lines once. mrb_debug_get_line would start it again for each instruction.
class LineReader {
 public:
  explicit LineReader(const mrb_irep_debug_info_file& file)
      : next_(file.lines.packed_map), end_(next_ + file.line_entry_count) {}

  // Offsets must not fall from one call to the next.
  int line_at(std::uint32_t offset) {
    while (next_ < end_) {
      const std::uint8_t* after = nullptr;
      const std::uint32_t start = start_ + mrb_packed_int_decode(next_, &after);
      if (start > offset) break;
      start_ = start;
      line_ += mrb_packed_int_decode(after, &next_);
    }
    return static_cast<int>(line_);
  }

 private:
  const std::uint8_t* next_;
  const std::uint8_t* end_;
  std::uint32_t start_ = 0;
  std::uint32_t line_ = 0;
};

}  // namespace

Instruction decode(const mrb_code* code, std::uint32_t offset) {
  static constexpr std::string_view operand_sizes[] = {
#define OPCODE(name, operands) #operands,
#include <mruby/ops.h>
#undef OPCODE
  };
  bool wide[3] = {};
  if (code[offset] >= OP_EXT1 && code[offset] <= OP_EXT3) {
    wide[0] = code[offset] != OP_EXT2;
    wide[1] = code[offset++] != OP_EXT1;
  }
  Instruction instruction{static_cast<mrb_insn>(code[offset++])};
  const std::string_view sizes = operand_sizes[instruction.op];
  for (std::size_t i = 0; sizes != "Z" && i < sizes.size(); ++i) {
    const std::uint32_t end = offset + (sizes[i] == 'W' ? 3 : sizes[i] == 'S' || wide[i] ? 2 : 1);
    while (offset < end) instruction.operands[i] = instruction.operands[i] * 256 + code[offset++];
  }
  instruction.end = offset;
  return instruction;
}

std::uint32_t body_start(const mrb_irep& irep) {
  if (irep.iseq[0] != OP_ENTER) return 0;
  auto start = static_cast<std::uint32_t>(mrb_irep_required_keywords(&irep) - irep.iseq);
  for (std::uint32_t offset = start; offset < irep.ilen;) {
    const Instruction instruction = decode(irep.iseq, offset);
    offset = instruction.end;
    if (instruction.op == OP_KARG || instruction.op == OP_KEYEND) start = offset;
  }
  return start;
}

std::vector<LineStart> line_starts(const mrb_irep& irep) {
  if (irep.debug_info == nullptr || irep.debug_info->flen == 0) return {};
  LineReader lines(*irep.debug_info->files[0]);
  const int opening_line = irep.iseq[0] == OP_ENTER ? lines.line_at(0) : 0;
  std::vector<LineStart> starts;
  std::set<int> seen;
  int previous_line = 0;
  for (std::uint32_t offset = body_start(irep); offset < irep.ilen;) {
    const Instruction instruction = decode(irep.iseq, offset);
    const int line = lines.line_at(offset);
    // Such as the jump that ends a `begin` or a `while true`, which has the line of the keyword.
    const bool only_closes =
        line < previous_line && (instruction.op == OP_JMP || instruction.op == OP_RETURN);
    if (seen.insert(line).second && !only_closes) starts.push_back({offset, line});
    if (instruction.op == OP_METHOD && !starts.empty() && starts.back().line == line) {
      starts.pop_back();
    }
    previous_line = line;
    offset = instruction.end;
  }
  if (starts.size() > 1) {
    std::erase_if(starts, [&](LineStart start) { return start.line == opening_line; });
  }
  return starts;
}

}  // namespace gmr::debugging
