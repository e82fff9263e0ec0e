// A WebAssembly module for each Program. It shares the engine's memory and its table of functions,
// so the two call each other as C functions do.
#ifdef __EMSCRIPTEN__

#include <emscripten.h>

#include <algorithm>

#include "script/jit/backend.hpp"

// clang-format off
// Gives the function's place in the table, or 0 if the page forbids it.
EM_JS(int, install_module, (const std::uint8_t* bytes, int size, int place), {
  try {
    const module = new WebAssembly.Module(HEAPU8.slice(bytes, bytes + size));
    const instance = new WebAssembly.Instance(module, { e: { m: wasmMemory, t: wasmTable } });
    place ||= wasmTable.grow(1);
    wasmTable.set(place, instance.exports["f"]);
    return place;
  } catch (refusal) {
    return 0;
  }
});
EM_JS(void, remove_module, (int place), { wasmTable.set(place, null); });
EM_JS_DEPS(jit, "$wasmTable");
// clang-format on

namespace gmr::jit {
namespace {

// From the WebAssembly specification's binary format.
enum Opcode : std::uint8_t {
  unreachable = 0x00,
  block = 0x02,
  loop = 0x03,
  if_then = 0x04,
  end = 0x0B,
  br = 0x0C,
  br_if = 0x0D,
  return_value = 0x0F,
  call_indirect = 0x11,
  local_get = 0x20,
  local_set = 0x21,
  i32_load = 0x28,
  i64_load = 0x29,
  f64_load = 0x2B,
  i64_load8_u = 0x31,
  i64_load16_u = 0x33,
  i64_load32_u = 0x35,
  i64_store = 0x37,
  f64_store = 0x39,
  i64_store8 = 0x3C,
  i64_store16 = 0x3D,
  i64_store32 = 0x3E,
  no_result = 0x40,
  i32_const = 0x41,
  i64_const = 0x42,
  f64_const = 0x44,
  i32_eqz = 0x45,
  i64_eqz = 0x50,
  i64_eq = 0x51,
  i64_lt_s = 0x53,
  i64_lt_u = 0x54,
  i64_le_s = 0x57,
  f64_eq = 0x61,
  f64_lt = 0x63,
  f64_gt = 0x64,
  f64_le = 0x65,
  i64_add = 0x7C,
  i64_sub = 0x7D,
  i64_mul = 0x7E,
  i64_div_s = 0x7F,
  i64_rem_s = 0x81,
  i64_and = 0x83,
  i64_or = 0x84,
  i64_xor = 0x85,
  i64_shl = 0x86,
  i64_shr_s = 0x87,
  f64_abs = 0x99,
  f64_neg = 0x9A,
  f64_sqrt = 0x9F,
  f64_add = 0xA0,
  f64_sub = 0xA1,
  f64_mul = 0xA2,
  f64_div = 0xA3,
  i32_wrap_i64 = 0xA7,
  i64_extend_i32_u = 0xAD,
  i64_trunc_f64_s = 0xB0,
  f64_convert_i64_s = 0xB9,
  i64_reinterpret_f64 = 0xBD,
  f64_reinterpret_i64 = 0xBF,
};
constexpr std::uint8_t i64_type = 0x7E;
constexpr std::uint8_t f64_type = 0x7C;

struct Bytes : std::vector<std::uint8_t> {
  void put(std::initializer_list<std::uint8_t> bytes) { insert(end(), bytes); }
  void put(const Bytes& bytes) { insert(end(), bytes.begin(), bytes.end()); }
  void put_unsigned(std::size_t number) {
    for (; number >= 0x80; number >>= 7) push_back(static_cast<std::uint8_t>(number | 0x80));
    push_back(static_cast<std::uint8_t>(number));
  }
  void put_signed(std::int64_t number) {
    for (; number < -0x40 || number >= 0x40; number >>= 7)
      push_back(static_cast<std::uint8_t>(number | 0x80));
    push_back(static_cast<std::uint8_t>(number & 0x7F));
  }
  void put_sized(const Bytes& bytes) {
    put_unsigned(bytes.size());
    put(bytes);
  }
};

Opcode opcode_of(Op op, bool on_floats) {
  switch (op) {
    case Op::add:
    case Op::add_or_exit: return on_floats ? f64_add : i64_add;
    case Op::subtract:
    case Op::subtract_or_exit: return on_floats ? f64_sub : i64_sub;
    case Op::multiply:
    case Op::multiply_or_exit: return on_floats ? f64_mul : i64_mul;
    case Op::divide: return on_floats ? f64_div : i64_div_s;
    case Op::remainder: return i64_rem_s;
    case Op::bit_and: return i64_and;
    case Op::bit_or: return i64_or;
    case Op::bit_xor: return i64_xor;
    case Op::shift_left: return i64_shl;
    case Op::shift_right: return i64_shr_s;
    case Op::negate: return f64_neg;
    case Op::absolute: return f64_abs;
    case Op::square_root: return f64_sqrt;
    case Op::to_float: return f64_convert_i64_s;
    case Op::truncate: return i64_trunc_f64_s;
    case Op::float_from_bits: return f64_reinterpret_i64;
    case Op::bits_of_float: return i64_reinterpret_f64;
    default: return unreachable;
  }
}

class Writer {
 public:
  Writer(Program& program, std::vector<std::int64_t>& cells) : program_(program), cells_(cells) {}

  Bytes module() {
    Bytes function = declare_locals();
    type_index({i64_type}, i64_type);
    find_scopes();
    write_body();
    function.put(out_);

    Bytes types;
    types.put_unsigned(types_.size());
    for (const Bytes& type : types_) types.put(type);
    Bytes code;
    code.put({1});
    code.put_sized(function);

    Bytes module;
    module.put({0, 'a', 's', 'm', 1, 0, 0, 0, 1});
    module.put_sized(types);
    module.put(
        {2, 16, 2, 1, 'e', 1, 'm', 2, 0, 0, 1, 'e', 1, 't', 1, 0x70, 0, 0});  // imports e.m and e.t
    module.put({3, 2, 1, 0, 7, 5, 1, 1, 'f', 0, 0, 10});  // one function, exported as f
    module.put_sized(code);
    return module;
  }

 private:
  // A `loop` that starts with a label, or a `block` that ends before one.
  struct Scope {
    int first;
    int last;
    Label label;
    bool is_loop;
  };
  static constexpr Label exit_scope = -1;
  static constexpr Label no_label = -2;

  // A variable's cell is also its local. The first local is the parameter, and the next says which
  // exit is being taken.
  Bytes declare_locals() {
    std::vector<bool> used(program_.operands.size());
    for (const Instruction& instruction : program_.code) used[instruction.result] = true;
    used[0] = used[program_.parameter] = false;
    int locals = 2;
    Bytes declaration;
    declaration.put({2});
    for (const bool floats : {false, true}) {
      const int first = floats ? locals : 1;
      for (std::size_t operand = 0; operand < used.size(); ++operand) {
        OperandInfo& variable = program_.operands[operand];
        if (used[operand] && variable.is_float == floats) variable.cell = locals++;
      }
      declaration.put_unsigned(locals - first);
      declaration.put({floats ? f64_type : i64_type});
    }
    cells_.resize(locals);
    return declaration;
  }

  void find_scopes() {
    for (const Loop loop : loops_of(program_)) {
      scopes_.push_back({loop.first, loop.last, program_.code[loop.first].target, true});
    }
    std::vector<int> first_jump(program_.labels, -1);
    for (int index = 0; index < static_cast<int>(program_.code.size()); ++index) {
      const Instruction& at = program_.code[index];
      if ((at.op == Op::jump || at.op == Op::branch) && first_jump[at.target] < 0)
        first_jump[at.target] = index;
      if (at.op != Op::label || first_jump[at.target] < 0) continue;
      // Scopes must nest, so the block starts as early as any that it would cut through.
      Scope scope{first_jump[at.target], index - 1, at.target, false};
      for (bool moved = true; std::exchange(moved, false);) {
        for (const Scope& other : scopes_) {
          if (other.first >= scope.first || other.last < scope.first || other.last > scope.last)
            continue;
          scope.first = other.first;
          moved = true;
        }
      }
      scopes_.push_back(scope);
    }
    std::sort(scopes_.begin(), scopes_.end(), [](const Scope& a, const Scope& b) {
      return a.first != b.first ? a.first < b.first
             : a.last != b.last ? a.last > b.last
                                : a.is_loop < b.is_loop;
    });
  }

  void write_body() {
    const int size = static_cast<int>(program_.code.size());
    open(block, {0, size, exit_scope, false});
    auto next = scopes_.begin();
    for (int index = 0; index < size; ++index) {
      for (; next != scopes_.end() && next->first == index; ++next)
        open(next->is_loop ? loop : block, *next);
      instruction(program_.code[index]);
      while (open_.back().last == index) close();
    }
    out_.put({unreachable});
    close();
    call_handler(program_.on_exit);
    out_.put({end});
  }

  void open(Opcode opcode, const Scope& scope = {0, 0, no_label, false}) {
    out_.put({opcode, no_result});
    open_.push_back(scope);
  }
  void close() {
    out_.put({end});
    open_.pop_back();
  }
  void jump(Opcode opcode, Label label) {
    const auto scope = std::find_if(open_.rbegin(), open_.rend(),
                                    [&](const Scope& it) { return it.label == label; });
    out_.put({opcode});
    out_.put_unsigned(scope - open_.rbegin());
  }

  void push_integer(std::int64_t number, Opcode opcode = i64_const) {
    out_.put({opcode});
    out_.put_signed(opcode == i32_const ? static_cast<std::int32_t>(number) : number);
  }
  void push_float(double number) {
    out_.put({f64_const});
    for (const auto byte : std::bit_cast<std::array<std::uint8_t, 8>>(number)) out_.put({byte});
  }
  void push(Operand operand) {
    const OperandInfo& info = program_.operands[operand];
    if (info.is_constant)
      return info.is_float ? push_float(std::bit_cast<double>(info.bits)) : push_integer(info.bits);
    out_.put({local_get});
    out_.put_unsigned(info.cell);
  }
  void push_address(Operand operand) {
    push(operand);
    out_.put({i32_wrap_i64});
  }
  void access(Opcode opcode, std::size_t offset) {
    out_.put({opcode, 0});
    out_.put_unsigned(offset);
  }

  void push_test(const Instruction& test) {
    push(test.a);
    push(test.b);
    bool inverts = !test.wanted;
    if (test.condition == Condition::shares_bits) {
      out_.put({i64_and, i64_eqz});
      inverts = !inverts;
    } else {
      constexpr Opcode comparisons[2][4] = {{i64_eq, i64_lt_s, i64_le_s, i64_lt_u},
                                            {f64_eq, f64_lt, f64_le}};
      out_.put({comparisons[program_.is_float(test.a)][static_cast<int>(test.condition)]});
    }
    if (inverts) out_.put({i32_eqz});
  }

  void push_overflow(const Instruction& at) {
    if (at.op == Op::multiply_or_exit) {
      for (const Operand factor : {at.a, at.b}) {
        push(factor);
        out_.put({f64_convert_i64_s});
      }
      out_.put({f64_mul, f64_abs});
      push_float(9.2e18);  // just under 2 to the 63rd, by more than rounding can hide
      return out_.put({f64_gt});
    }
    push(at.a);
    push(at.result);
    out_.put({i64_xor});
    push(at.b);
    push(at.op == Op::add_or_exit ? at.result : at.a);
    out_.put({i64_xor, i64_and, i64_const, 0, i64_lt_s});
  }

  std::size_t type_index(const std::vector<std::uint8_t>& parameters, std::uint8_t result) {
    Bytes type;
    type.put({0x60, static_cast<std::uint8_t>(parameters.size())});
    type.insert(type.end(), parameters.begin(), parameters.end());
    type.put({1, result});
    const auto index =
        static_cast<std::size_t>(std::find(types_.begin(), types_.end(), type) - types_.begin());
    if (index == types_.size()) types_.push_back(type);
    return index;
  }

  void call(const void* function, const std::vector<std::uint8_t>& parameters,
            std::uint8_t result) {
    push_integer(to_word(function), i32_const);
    out_.put({call_indirect});
    out_.put_unsigned(type_index(parameters, result));
    out_.put({0});
  }

  void call_helper(const Instruction& at) {
    const auto type_of = [&](Operand operand) {
      return program_.is_float(operand) ? f64_type : i64_type;
    };
    std::vector<std::uint8_t> parameters;
    for (const Operand argument : program_.calls[at.target].arguments) {
      if (argument == 0) break;
      push(argument);
      parameters.push_back(type_of(argument));
    }
    call(program_.calls[at.target].function, parameters, type_of(at.result));
  }

  void call_handler(ExitHandler handler) {
    push_integer(program_.owner);
    out_.put({local_get, 1});
    push_integer(to_word(cells_.data()));
    call(reinterpret_cast<void*>(handler), {i64_type, i64_type, i64_type}, i64_type);
  }

  void prepare_exit(int exit) {
    for (const Operand kept : program_.kept_by(exit)) {
      push_integer(to_word(cells_.data()), i32_const);
      push(kept);
      access(program_.is_float(kept) ? f64_store : i64_store,
             program_.operands[kept].cell * sizeof(std::int64_t));
    }
    push_integer(exit);
    out_.put({local_set, 1});
  }

  // The condition has been pushed.
  void exit_if(int exit) {
    open(if_then);
    prepare_exit(exit);
    jump(br, exit_scope);
    close();
  }

  void instruction(const Instruction& at) {
    constexpr Opcode loads[] = {i64_load8_u, i64_load16_u, i64_load32_u, i64_load, f64_load};
    constexpr Opcode stores[] = {i64_store8, i64_store16, i64_store32, i64_store, f64_store};
    switch (at.op) {
      case Op::label: return;
      case Op::jump: return jump(br, at.target);
      case Op::branch: push_test(at); return jump(br_if, at.target);
      case Op::exit: prepare_exit(at.target); return jump(br, exit_scope);
      case Op::exit_if: push_test(at); return exit_if(at.target);
      case Op::leave: push(at.a); return out_.put({return_value});
      case Op::poll:
        push_address(at.a);
        access(i32_load, 0);
        open(if_then);
        prepare_exit(at.target);
        call_handler(program_.on_poll);
        out_.put({i32_wrap_i64});
        jump(br_if, exit_scope);
        return close();
      case Op::store:
        push_address(at.a);
        push(at.b);
        return access(stores[static_cast<int>(at.width)], at.target);
      case Op::load:
        push_address(at.a);
        access(loads[static_cast<int>(at.width)], at.target);
        break;
      case Op::compare:
        push_test(at);
        out_.put({i64_extend_i32_u});
        break;
      case Op::call: call_helper(at); break;
      case Op::move: push(at.a); break;
      default:
        push(at.a);
        if (at.b != 0) push(at.b);
        out_.put({opcode_of(at.op, program_.is_float(at.result))});
    }
    out_.put({local_set});
    out_.put_unsigned(program_.operands[at.result].cell);
    if (!names_exit(at.op)) return;
    push_overflow(at);
    exit_if(at.target);
  }

  Program& program_;
  std::vector<std::int64_t>& cells_;
  Bytes out_;
  std::vector<Bytes> types_;
  std::vector<Scope> scopes_;
  std::vector<Scope> open_;
};

// Places in the table that freed code has left.
std::vector<int> free_places;

}  // namespace

std::unique_ptr<MachineCode> MachineCode::generate(Program& program) {
  auto code = std::make_unique<MachineCode>();
  const Bytes module = Writer(program, code->cells).module();
  const int reused = free_places.empty() ? 0 : free_places.back();
  const int place = install_module(module.data(), static_cast<int>(module.size()), reused);
  if (place == 0) return nullptr;
  if (reused != 0) free_places.pop_back();
  code->entry = reinterpret_cast<Entry>(place);
  code->bytes = module.size();
  return code;
}

MachineCode::~MachineCode() {
  if (entry == nullptr) return;
  const auto place = reinterpret_cast<int>(entry);
  remove_module(place);
  free_places.push_back(place);
}

}  // namespace gmr::jit

#endif
