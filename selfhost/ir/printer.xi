// The IR as text, for `--emit-ir` and for dumps between passes.
//
//   fn double(i64) -> i64 {
//   b0(v1: i64):
//     v3: i64 = shift_left v1, 1
//     return v3
//   }
module selfhost.ir.printer

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.Program;
use selfhost.ir.signature.Convention;
use selfhost.ir.signature.Passing;
use selfhost.support.pool.Run;

// In the order of the enums that they name.
const TYPES: [7]Str = ["void", "i32", "i64", "f32", "f64", "pair", "v256"];
const FORMATS: [13]Str = [
  "i8", "u8", "i16", "u16", "i32", "i64", "f32", "f64", "pair", "v32", "v64", "v128", "v256",
];
const UNARIES: [18]Str = [
  "negate", "not", "count_ones", "leading_zeros", "trailing_zeros", "swap_bytes", "float_negate",
  "float_absolute", "square_root", "sign_extend_8", "sign_extend_16", "sign_extend", "zero_extend",
  "truncate", "integer_to_float", "float_to_integer", "float_convert", "bit_cast",
];
const BINARIES: [20]Str = [
  "add", "subtract", "multiply", "and", "or", "xor", "shift_left", "shift_right_signed",
  "shift_right_unsigned", "rotate_left", "multiply_high_signed", "multiply_high_unsigned",
  "divide_signed", "divide_unsigned", "remainder_signed", "remainder_unsigned", "float_add",
  "float_subtract", "float_multiply", "float_divide",
];
const CONDITIONS: [16]Str = [
  "equal", "not_equal", "less", "less_equal", "greater", "greater_equal", "below", "below_equal",
  "above", "above_equal", "float_equal", "float_not_equal", "float_less", "float_less_equal",
  "float_greater", "float_greater_equal",
];
const OVERFLOWS: [6]Str = [
  "add_signed", "add_unsigned", "subtract_signed", "subtract_unsigned", "multiply_signed",
  "multiply_unsigned",
];
const LANE_OPERATORS: [30]Str = [
  "add", "subtract", "multiply", "divide", "square_root", "and", "or", "xor", "and_not",
  "shift_left", "shift_right_signed", "shift_right_unsigned", "least_signed", "least_unsigned",
  "greatest_signed", "greatest_unsigned", "equal", "greater", "greater_equal", "not_equal",
  "multiply_halves_signed", "multiply_halves_unsigned", "sum_distances", "pick_bytes", "pick_words",
  "drop_bytes", "broadcast", "from_scalar", "to_scalar", "shuffle",
];
const ATOMICS: [5]Str = ["load", "store", "add", "swap", "compare_swap"];

type Printer = { function: &Function; program: &Program; }

pub fn print_function(function: &Function, program: &Program) -> Str {
  let printer = Printer{ function: function, program: program };
  var text = printer.heading();
  for id in function.slots.ids() {
    let slot = function.slots[id];
    text += "  slot" + id.index.to_str() + ": " + slot.size.to_str() + " bytes\n";
  }
  for block in function.layout { text += printer.block(block); }
  text + "}\n"
}

fn Printer.heading(&self) -> Str {
  let signature = &self.function.signature;
  var parameters = Vec[Str].new();
  for parameter in signature.parameters {
    parameters.push(FORMATS[parameter.format as Int] + passing_text(parameter.passing));
  }
  var results = Vec[Str].new();
  for format in signature.results { results.push(FORMATS[format as Int]); }
  var text = if signature.convention == Convention.C { "extern fn " } else { "fn " };
  text += self.program.symbols[self.function.symbol].name + "(" + parameters.join(", ") + ")";
  if !results.is_empty() { text += " -> " + results.join(", "); }
  text + " {\n"
}

fn passing_text(passing: Passing) -> Str {
  match passing {
    Passing.Plain => "",
    Passing.Exclusive(size) => " exclusive " + size.to_str(),
    Passing.Frozen(size) => " frozen " + size.to_str(),
    Passing.OnStack(size, _) => " on_stack " + size.to_str(),
    Passing.ResultAddress => " result_address",
  }
}

fn Printer.block(&self, block: BlockId) -> Str {
  var parameters = Vec[Str].new();
  for parameter in self.function.parameters(block) { parameters.push(self.definition(parameter)); }
  var text = "b" + block.index.to_str() + parenthesised(&parameters);
  text += if self.function.blocks[block].is_cold { ": cold\n" } else { ":\n" };
  for value in self.function.body(block) {
    let instruction = self.function.values[value];
    text += "  ";
    if instruction.ty != Type.Void || instruction.op.is_call() {
      text += self.definition(value) + " = ";
    }
    text += self.operation(instruction.op);
    var operands = self.operands(instruction);
    if instruction.op.is_terminator() { self.add_edges(&mut operands, block, instruction.op); }
    if !operands.is_empty() { text += " " + operands.join(", "); }
    text += "\n";
  }
  text
}

fn parenthesised(items: &Vec[Str]) -> Str {
  if items.is_empty() { "" } else { "(" + items.join(", ") + ")" }
}

fn Printer.definition(&self, value: Value) -> Str {
  let ty = self.function.type_of(value);
  if ty == Type.Void { self.value(value) } else { self.value(value) + ": " + TYPES[ty as Int] }
}

fn Printer.value(&self, value: Value) -> Str {
  match self.function.values[value].op {
    Op.Undefined => "undefined",
    Op.Constant(bits) => bits.to_str(),
    Op.SlotAddress(slot) => "slot" + slot.index.to_str(),
    Op.SymbolAddress(symbol) => "@" + self.program.symbols[symbol].name,
    Op.TableAddress(words) => "table(" + self.function.cases.slice(words).join(", ") + ")",
    _ => "v" + value.index.to_str(),
  }
}

fn Printer.values(&self, run: Run[Value]) -> Vec[Str] {
  var texts = Vec[Str].new();
  for value in self.function.operands.slice(run) { texts.push(self.value(value)); }
  texts
}

fn Printer.operands(&self, instruction: Instruction) -> Vec[Str] {
  var texts = Vec[Str].new();
  for value in [instruction.first, instruction.second, instruction.third] {
    if value != NO_VALUE { texts.push(self.value(value)); }
  }
  if instruction.op is Op.Load(access) { texts[0] = place_text(texts[0], access); }
  if instruction.op is Op.Store(access) { texts[0] = place_text(texts[0], access); }
  for text in self.values(instruction.op.arguments()) { texts.push(text); }
  texts
}

fn place_text(base: Str, access: Access) -> Str {
  var text = "[" + base;
  if access.offset != 0 { text += " + " + access.offset.to_str(); }
  if access.class != ANY_CLASS { text += " in " + access.class.index.to_str(); }
  text + "]"
}

fn Printer.add_edges(&self, texts: &mut Vec[Str], block: BlockId, terminator: Op) {
  for index in 0..self.function.edges_of(block).len() {
    let edge = self.function.edge(block, index);
    var text = "";
    if index > 0 && terminator is Op.Switch(cases) {
      text = self.function.cases.at(cases, index - 1).to_str() + ": ";
    }
    texts.push(
      text + "b" + edge.target.index.to_str() + parenthesised(&self.values(edge.arguments)),
    );
  }
}

fn volatile(is_volatile: Bool) -> Str { if is_volatile { " volatile" } else { "" } }

fn Printer.operation(&self, op: Op) -> Str {
  match op {
    Op.Undefined | Op.Constant(_) | Op.SlotAddress(_) | Op.SymbolAddress(_)
    | Op.TableAddress(_) => "floating",
    Op.Parameter => "parameter",
    Op.Unary(operator) => UNARIES[operator as Int],
    Op.Binary(operator) => BINARIES[operator as Int],
    Op.Compare(condition) => CONDITIONS[condition as Int],
    Op.Overflows(operator) => "overflows." + OVERFLOWS[operator as Int],
    Op.Select => "select",
    Op.ThreadAddress(symbol) => "thread_address @" + self.program.symbols[symbol].name,
    Op.Lanes(operator, lane) => LANE_OPERATORS[operator as Int] + "." + FORMATS[lane as Int],
    Op.ConvertLanes(from, to, is_signed) => {
      let name = if is_signed { "convert." } else { "convert_unsigned." };
      name + FORMATS[from as Int] + "." + FORMATS[to as Int]
    }
    Op.EndVectors => "end_vectors",
    Op.ReturnSlot => "return_slot",
    Op.Load(access) => "load." + FORMATS[access.format as Int] + volatile(access.is_volatile),
    Op.Store(access) => "store." + FORMATS[access.format as Int] + volatile(access.is_volatile),
    Op.CopyMemory(is_volatile) => "copy" + volatile(is_volatile),
    Op.MoveMemory(is_volatile) => "move" + volatile(is_volatile),
    Op.FillMemory(is_volatile) => "fill" + volatile(is_volatile),
    Op.Atomic(operator) => "atomic." + ATOMICS[operator as Int],
    Op.SlotStart => "slot_start",
    Op.SlotEnd => "slot_end",
    Op.DivideVolatile => "divide_unsigned volatile",
    Op.Call(_) => "call",
    Op.CallC(_, _) => "call_c",
    Op.CallConfined(_) => "call_confined",
    Op.SystemCall(_) => "system_call",
    Op.Assembly(id, _) =>
      "asm \"" + self.function.assemblies[id].template.replace("\n", "\\n") + "\"",
    Op.Output(index) => "output." + index.to_str(),
    Op.Jump => "jump",
    Op.Branch => "branch",
    Op.Switch(_) => "switch",
    Op.Return(_) => "return",
    Op.Unreachable => "unreachable",
  }
}
