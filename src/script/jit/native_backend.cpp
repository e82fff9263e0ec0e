// Machine code for 64-bit processors, through sljit.
#ifndef __EMSCRIPTEN__

#include <sljitLir.h>

#include <algorithm>
#include <utility>

#include "script/jit/backend.hpp"
#include "script/jit/register_allocator.hpp"

namespace gmr::jit {
namespace {

// R0, R1, FR0 and FR1 hold no variable. The stack has a cell for each other register, where it is
// saved for a call or an exit, and after those a cell for each spilled variable.
constexpr int reserved = 2;
constexpr RegisterFile integer_file{SLJIT_NUMBER_OF_REGISTERS - reserved,
                                    SLJIT_NUMBER_OF_SCRATCH_REGISTERS - reserved};
constexpr RegisterFile float_file{SLJIT_NUMBER_OF_FLOAT_REGISTERS - reserved,
                                  SLJIT_NUMBER_OF_SCRATCH_FLOAT_REGISTERS - reserved};
constexpr int register_cells = integer_file.count + float_file.count;

// An operand as sljit takes it.
struct Place {
  sljit_s32 kind = SLJIT_IMM;
  sljit_sw word = 0;

  bool is_register() const { return SLJIT_IS_REG(kind); }
  bool operator==(const Place&) const = default;
};

constexpr Place r0{SLJIT_R0};
constexpr Place r1{SLJIT_R1};
constexpr Place fr0{SLJIT_FR0};
constexpr Place fr1{SLJIT_FR1};

Place immediate(std::int64_t value) { return {SLJIT_IMM, static_cast<sljit_sw>(value)}; }
Place stack_cell(int cell) { return {SLJIT_MEM1(SLJIT_SP), cell * sljit_sw{8}}; }
bool is_float_cell(int cell) { return cell >= integer_file.count; }
bool is_preserved(int cell) {
  return is_float_cell(cell) ? cell - integer_file.count >= float_file.first_preserved
                             : cell >= integer_file.first_preserved;
}

Place register_of(int cell) {
  if (is_float_cell(cell)) {
    const int reg = cell - integer_file.count;
    return {is_preserved(cell) ? SLJIT_FS(reg - float_file.first_preserved)
                               : SLJIT_FR(reg + reserved)};
  }
  return {is_preserved(cell) ? SLJIT_S(cell - integer_file.first_preserved)
                             : SLJIT_R(cell + reserved)};
}

sljit_s32 move_of(Width width) {
  constexpr sljit_s32 moves[] = {SLJIT_MOV_U8, SLJIT_MOV_U16, SLJIT_MOV_U32, SLJIT_MOV};
  return moves[static_cast<int>(width)];
}

class Writer {
 public:
  explicit Writer(Program& program)
      : program_(program),
        intervals_(allocate_registers(program, integer_file, float_file)),
        labels_(program.labels),
        out_(sljit_create_compiler(nullptr)) {}
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  ~Writer() {
    if (out_ != nullptr) sljit_free_compiler(out_);
  }

  std::unique_ptr<MachineCode> write() {
    if (out_ == nullptr) return nullptr;
    enter();
    auto next = intervals_.begin();
    for (int index = 0; index < static_cast<int>(program_.code.size()); ++index) {
      position_ = 2 * index;
      for (; next != intervals_.end() && next->first < position_; ++next) {
        if (next->reg >= 0) busy_until_[program_.operands[next->variable].cell] = next->last;
      }
      instruction(program_.code[index]);
    }
    write_polls();
    write_exits();
    for (const auto& [jump, label] : jumps_) sljit_set_label(jump, labels_[label]);

    void* start = sljit_generate_code(out_, 0, nullptr);
    if (start == nullptr) return nullptr;
    auto code = std::make_unique<MachineCode>();
    code->entry = reinterpret_cast<MachineCode::Entry>(start);
    constexpr std::size_t page = 4096;
    code->bytes = (sljit_get_generated_code_size(out_) / page + 1) * page;
    return code;
  }

 private:
  struct Poll {
    sljit_jump* from;
    sljit_label* back;
    int exit;
    std::vector<int> live_cells;
  };

  void enter() {
    int cells = register_cells;
    std::array<int, 2> saved{};
    for (const Interval& interval : intervals_) {
      OperandInfo& variable = program_.operands[interval.variable];
      variable.cell =
          interval.reg < 0 ? cells++ : interval.reg + (variable.is_float ? integer_file.count : 0);
      if (interval.reg < 0) continue;
      const int preserved = (variable.is_float ? float_file : integer_file).first_preserved;
      saved[variable.is_float] = std::max(saved[variable.is_float], interval.reg - preserved + 1);
    }
    spare_ = stack_cell(cells++);
    sljit_emit_enter(out_, 0, SLJIT_ARGS1(W, W_R),
                     SLJIT_NUMBER_OF_SCRATCH_REGISTERS |
                         SLJIT_ENTER_FLOAT(SLJIT_NUMBER_OF_SCRATCH_FLOAT_REGISTERS),
                     saved[0] | SLJIT_ENTER_FLOAT(saved[1]), cells * 8);
    move(place(program_.parameter), r0);
  }

  // A float constant is put in `scratch`.
  Place place(Operand operand, Place scratch = fr1) {
    const OperandInfo& info = program_.operands[operand];
    if (!info.is_constant)
      return info.cell < register_cells ? register_of(info.cell) : stack_cell(info.cell);
    if (!info.is_float) return immediate(info.bits);
    sljit_emit_fset64(out_, scratch.kind, std::bit_cast<double>(info.bits));
    return scratch;
  }

  void move(Place to, Place from, sljit_s32 op = SLJIT_MOV) {
    if (to != from) sljit_emit_op1(out_, op, to.kind, to.word, from.kind, from.word);
  }

  // An SSE instruction between two registers, for what sljit lacks.
  [[maybe_unused]] void sse(std::uint8_t prefix, std::uint8_t opcode, Place to, Place from) {
    const int a = sljit_get_register_index(SLJIT_FLOAT_REGISTER, to.kind);
    const int b = sljit_get_register_index(SLJIT_FLOAT_REGISTER, from.kind);
    std::array<std::uint8_t, 5> bytes{
        prefix, static_cast<std::uint8_t>(0x40 | (a >> 3) << 2 | b >> 3), 0x0F, opcode,
        static_cast<std::uint8_t>(0xC0 | (a & 7) << 3 | (b & 7))};
    sljit_emit_op_custom(out_, bytes.data(), bytes.size());
  }

  void move_float(Place to, Place from) {
    if (to == from) return;
#ifdef SLJIT_CONFIG_X86_64
    // movapd. sljit's movsd would wait for what the register held before.
    if (to.is_register() && from.is_register()) return sse(0x66, 0x28, to, from);
#endif
    sljit_emit_fop1(out_, SLJIT_MOV_F64, to.kind, to.word, from.kind, from.word);
  }

  void square_root(Place reg) {
#if defined(SLJIT_CONFIG_X86_64)
    sse(0xF2, 0x51, reg, reg);
#elif defined(SLJIT_CONFIG_ARM_64)
    const auto index =
        static_cast<std::uint32_t>(sljit_get_register_index(SLJIT_FLOAT_REGISTER, reg.kind));
    std::uint32_t fsqrt = 0x1E61C000 | index << 5 | index;
    sljit_emit_op_custom(out_, &fsqrt, sizeof fsqrt);
#else
#error "The JIT has no square root for this processor."
#endif
  }

  Place in_register(Place from, Place scratch) {
    if (from.is_register()) return from;
    move(scratch, from);
    return scratch;
  }

  Place address(const Instruction& at) {
    return {SLJIT_MEM1(in_register(place(at.a), r0).kind), at.target};
  }

  void transfer(int cell, bool saves) {
    const Place to = saves ? stack_cell(cell) : register_of(cell);
    const Place from = saves ? register_of(cell) : stack_cell(cell);
    is_float_cell(cell) ? move_float(to, from) : move(to, from);
  }

  sljit_jump* jump_if(const Instruction& test) {
    Place a = place(test.a, fr0);
    const Place b = place(test.b, fr1);
    const int index = 2 * static_cast<int>(test.condition) + (test.wanted ? 0 : 1);
    if (program_.is_float(test.a)) {
      constexpr sljit_s32 types[] = {SLJIT_ORDERED_EQUAL,      SLJIT_UNORDERED_OR_NOT_EQUAL,
                                     SLJIT_ORDERED_LESS,       SLJIT_UNORDERED_OR_GREATER_EQUAL,
                                     SLJIT_ORDERED_LESS_EQUAL, SLJIT_UNORDERED_OR_GREATER};
      return sljit_emit_fcmp(out_, types[index], a.kind, a.word, b.kind, b.word);
    }
    if (test.condition == Condition::shares_bits) {
      a = in_register(a, r0);
      sljit_emit_op2u(out_, SLJIT_AND | SLJIT_SET_Z, a.kind, a.word, b.kind, b.word);
      return sljit_emit_jump(out_, test.wanted ? SLJIT_NOT_ZERO : SLJIT_ZERO);
    }
    constexpr sljit_s32 types[] = {
        SLJIT_EQUAL,          SLJIT_NOT_EQUAL,   SLJIT_SIG_LESS, SLJIT_SIG_GREATER_EQUAL,
        SLJIT_SIG_LESS_EQUAL, SLJIT_SIG_GREATER, SLJIT_LESS,     SLJIT_GREATER_EQUAL};
    return sljit_emit_cmp(out_, types[index], a.kind, a.word, b.kind, b.word);
  }

  void integer_op(const Instruction& at, sljit_s32 op) {
    const Place to = place(at.result);
    const Place a = place(at.a);
    const Place b = place(at.b);
    sljit_emit_op2(out_, op, to.kind, to.word, a.kind, a.word, b.kind, b.word);
    if (names_exit(at.op)) exits_.emplace_back(at.target, sljit_emit_jump(out_, SLJIT_OVERFLOW));
  }

  void division(const Instruction& at) {
    move(r0, place(at.a));
    move(r1, place(at.b));
    sljit_emit_op0(out_, at.op == Op::divide ? SLJIT_DIV_SW : SLJIT_DIVMOD_SW);
    move(place(at.result), at.op == Op::divide ? r0 : r1);
  }

  void float_op(const Instruction& at) {
    const Place to = place(at.result);
    const Place b = at.b != 0 ? place(at.b, fr1) : Place{};
    const Place work = to.is_register() && to != b ? to : fr0;
    const auto binary = [&](sljit_s32 op) {
      sljit_emit_fop2(out_, op, work.kind, 0, work.kind, 0, b.kind, b.word);
    };
    if (at.op == Op::load) {
      move_float(work, address(at));
    } else if (program_.is_float(at.a)) {
      move_float(work, place(at.a, work));
    }
    switch (at.op) {
      case Op::add: binary(SLJIT_ADD_F64); break;
      case Op::subtract: binary(SLJIT_SUB_F64); break;
      case Op::multiply: binary(SLJIT_MUL_F64); break;
      case Op::divide: binary(SLJIT_DIV_F64); break;
      case Op::negate: sljit_emit_fop1(out_, SLJIT_NEG_F64, work.kind, 0, work.kind, 0); break;
      case Op::absolute: sljit_emit_fop1(out_, SLJIT_ABS_F64, work.kind, 0, work.kind, 0); break;
      case Op::square_root: square_root(work); break;
      case Op::float_from_bits:
        sljit_emit_fcopy(out_, SLJIT_COPY_TO_F64, work.kind, in_register(place(at.a), r0).kind);
        break;
      case Op::to_float:
#ifdef SLJIT_CONFIG_X86_64
        sse(0x66, 0x57, work, work);  // xorpd, since the conversion also waits for its register
#endif
        sljit_emit_fop1(out_, SLJIT_CONV_F64_FROM_SW, work.kind, 0,
                        in_register(place(at.a), r0).kind, 0);
        break;
      default: break;
    }
    move_float(to, work);
  }

  void from_float(const Instruction& at) {
    const Place to = place(at.result);
    const Place work = to.is_register() ? to : r0;
    Place from = place(at.a, fr0);
    if (!from.is_register()) move_float(fr0, std::exchange(from, fr0));
    if (at.op == Op::truncate) {
      sljit_emit_fop1(out_, SLJIT_CONV_SW_FROM_F64, work.kind, 0, from.kind, 0);
    } else {
      sljit_emit_fcopy(out_, SLJIT_COPY_FROM_F64, from.kind, work.kind);
    }
    move(to, work);
  }

  std::vector<int> cells_live_after(int position) const {
    std::vector<int> cells;
    for (int cell = 0; cell < register_cells; ++cell) {
      if (busy_until_[cell] > position) cells.push_back(cell);
    }
    return cells;
  }

  void call(const Instruction& at) {
    const HelperCall& call = program_.calls[at.target];
    std::vector<int> saved = cells_live_after(position_);
    std::erase_if(saved, is_preserved);
    for (const int cell : saved) transfer(cell, true);

    const auto type_of = [&](Operand operand) {
      return program_.is_float(operand) ? SLJIT_ARG_TYPE_F64 : SLJIT_ARG_TYPE_W;
    };
    sljit_s32 types = SLJIT_ARG_RETURN(type_of(at.result));
    // The third argument goes to R2, which may hold the fourth.
    const bool clashes = call.arguments[3] != 0 && !program_.is_float(call.arguments[3]) &&
                         place(call.arguments[3]) == Place{SLJIT_R2};
    if (clashes) move(spare_, {SLJIT_R2});
    int integers = 0;
    int floats = 0;
    for (const Operand argument : call.arguments) {
      if (argument == 0) break;
      if (program_.is_float(argument)) {
        const Place to{SLJIT_FR(floats++)};
        move_float(to, place(argument, to));
      } else {
        const Place from = clashes && integers + floats == 3 ? spare_ : place(argument);
        move({SLJIT_R(integers++)}, from);
      }
      types |= SLJIT_ARG_VALUE(type_of(argument), integers + floats);
    }
    sljit_emit_icall(out_, SLJIT_CALL, types, SLJIT_IMM, reinterpret_cast<sljit_sw>(call.function));
    for (const int cell : saved) transfer(cell, false);
    program_.is_float(at.result) ? move_float(place(at.result), fr0) : move(place(at.result), r0);
  }

  void instruction(const Instruction& at) {
    if (at.op != Op::call && program_.is_float(at.result)) return float_op(at);
    switch (at.op) {
      case Op::move: return move(place(at.result), place(at.a));
      case Op::add: return integer_op(at, SLJIT_ADD);
      case Op::subtract: return integer_op(at, SLJIT_SUB);
      case Op::multiply: return integer_op(at, SLJIT_MUL);
      case Op::add_or_exit: return integer_op(at, SLJIT_ADD | SLJIT_SET_OVERFLOW);
      case Op::subtract_or_exit: return integer_op(at, SLJIT_SUB | SLJIT_SET_OVERFLOW);
      case Op::multiply_or_exit: return integer_op(at, SLJIT_MUL | SLJIT_SET_OVERFLOW);
      case Op::bit_and: return integer_op(at, SLJIT_AND);
      case Op::bit_or: return integer_op(at, SLJIT_OR);
      case Op::bit_xor: return integer_op(at, SLJIT_XOR);
      case Op::shift_left: return integer_op(at, SLJIT_MSHL);
      case Op::shift_right: return integer_op(at, SLJIT_MASHR);
      case Op::divide:
      case Op::remainder: return division(at);
      case Op::truncate:
      case Op::bits_of_float: return from_float(at);
      case Op::call: return call(at);
      case Op::load: {
        const Place to = place(at.result);
        const Place work = to.is_register() ? to : r1;
        move(work, address(at), move_of(at.width));
        return move(to, work);
      }
      case Op::store: {
        const Place to = address(at);
        if (at.width == Width::f64) return move_float(to, place(at.b));
        const Place from = place(at.b);
        return move(to, from.kind == SLJIT_IMM ? from : in_register(from, r1), move_of(at.width));
      }
      case Op::compare: {
        move(r1, immediate(1));
        sljit_jump* passed = jump_if(at);
        move(r1, immediate(0));
        sljit_set_label(passed, sljit_emit_label(out_));
        return move(place(at.result), r1);
      }
      case Op::label: labels_[at.target] = sljit_emit_label(out_); break;
      case Op::jump: jumps_.emplace_back(sljit_emit_jump(out_, SLJIT_JUMP), at.target); break;
      case Op::branch: jumps_.emplace_back(jump_if(at), at.target); break;
      case Op::exit: exits_.emplace_back(at.target, sljit_emit_jump(out_, SLJIT_JUMP)); break;
      case Op::exit_if: exits_.emplace_back(at.target, jump_if(at)); break;
      case Op::leave: sljit_emit_return(out_, SLJIT_MOV, place(at.a).kind, place(at.a).word); break;
      case Op::poll: {
        move(r0, place(at.a));
        sljit_jump* asked =
            sljit_emit_cmp(out_, SLJIT_NOT_EQUAL | SLJIT_32, SLJIT_MEM1(SLJIT_R0), 0, SLJIT_IMM, 0);
        polls_.push_back({asked, sljit_emit_label(out_), at.target, cells_live_after(position_)});
        break;
      }
      default: break;
    }
  }

  // R1 has the exit's index.
  void call_handler(ExitHandler handler) {
    move(r0, immediate(program_.owner));
    sljit_get_local_base(out_, SLJIT_R2, 0, 0);
    sljit_emit_icall(out_, SLJIT_CALL, SLJIT_ARGS3(W, W, W, W), SLJIT_IMM,
                     reinterpret_cast<sljit_sw>(handler));
  }

  void write_polls() {
    for (const Poll& poll : polls_) {
      sljit_set_label(poll.from, sljit_emit_label(out_));
      for (const int cell : poll.live_cells) transfer(cell, true);
      move(r1, immediate(poll.exit));
      call_handler(program_.on_poll);
      for (const int cell : poll.live_cells) transfer(cell, false);
      sljit_set_label(sljit_emit_cmp(out_, SLJIT_EQUAL, SLJIT_R0, 0, SLJIT_IMM, 0), poll.back);
      exits_.emplace_back(poll.exit, sljit_emit_jump(out_, SLJIT_JUMP));
    }
  }

  void write_exits() {
    if (exits_.empty()) return;
    sljit_label* shared = sljit_emit_label(out_);
    for (const int cell : cells_live_after(0)) transfer(cell, true);
    call_handler(program_.on_exit);
    sljit_emit_return(out_, SLJIT_MOV, SLJIT_R0, 0);

    std::vector<sljit_label*> stubs(program_.list_of_exit.size());
    for (const auto& [exit, jump] : exits_) {
      if (stubs[exit] == nullptr) {
        stubs[exit] = sljit_emit_label(out_);
        move(r1, immediate(exit));
        sljit_set_label(sljit_emit_jump(out_, SLJIT_JUMP), shared);
      }
      sljit_set_label(jump, stubs[exit]);
    }
  }

  Program& program_;
  std::vector<Interval> intervals_;
  std::vector<sljit_label*> labels_;
  sljit_compiler* out_;
  Place spare_;
  int position_ = 0;
  // For each register, the last position of the latest variable that it has been given.
  std::array<int, register_cells> busy_until_{};
  std::vector<std::pair<sljit_jump*, Label>> jumps_;
  std::vector<std::pair<int, sljit_jump*>> exits_;
  std::vector<Poll> polls_;
};

}  // namespace

std::unique_ptr<MachineCode> MachineCode::generate(Program& program) {
  return Writer(program).write();
}

MachineCode::~MachineCode() { sljit_free_code(reinterpret_cast<void*>(entry), nullptr); }

}  // namespace gmr::jit

#endif
