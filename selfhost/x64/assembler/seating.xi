// Chooses the registers of an `asm` statement's operands.
module selfhost.x64.assembler.seating

use selfhost.ir.signature.Assembly;
use selfhost.ir.signature.Constraint as Wish;
use selfhost.ir.signature.Direction;
use selfhost.x64.assembler.operands.register_named;
use selfhost.x64.convention.ALLOCATABLE;
use selfhost.x64.convention.PRESERVED;
use selfhost.x64.encoding.register.NO_REGISTER;
use selfhost.x64.encoding.register.NO_REGISTERS;
use selfhost.x64.encoding.register.RSP;
use selfhost.x64.encoding.register.Register;
use selfhost.x64.encoding.register.RegisterSet;
use selfhost.x64.encoding.register.XMM15;
use selfhost.x64.machine.Class;

/// An immediate operand has `NO_REGISTER`.
pub type Seating = { registers: Vec[Register]; clobbers: RegisterSet; }

/// Gives the operands that name a register theirs, and the others one that nothing else uses.
pub fn seat(assembly: &Assembly) -> Result[Seating, Str] {
  var seating = Seating{ registers: Vec[Register].new(), clobbers: NO_REGISTERS };
  for name in assembly.clobbers {
    if !(name is "memory" | "cc" | "flags") { seating.clobbers.add(whole_register(name)?); }
  }
  var (read, written) = (NO_REGISTERS, NO_REGISTERS);
  for operand in assembly.operands {
    let register = if operand.constraint is Wish.Register(name) {
      whole_register(name)?
    } else {
      NO_REGISTER
    };
    let (reads, writes) =
      (operand.direction != Direction.Write, operand.direction != Direction.Read);
    if register == XMM15 { return Err("`xmm15` may be clobbered, but cannot hold an operand"); }
    if register.exists() && (reads && read.has(register) || writes && written.has(register)) {
      return Err("two operands are both in `" + register.name(8) + "`");
    }
    if reads { read.add(register); }
    if writes { written.add(register); }
    seating.registers.push(register);
  }
  var free = ALLOCATABLE.without(seating.clobbers).without(read).without(written);
  for index in 0..assembly.operands.len() {
    let operand = &assembly.operands[index];
    let class = match operand.constraint {
      Wish.General => Class.General,
      Wish.Vector => Class.Float,
      Wish.Immediate if operand.direction != Direction.Read =>
        return Err("an output cannot be `i`"),
      _ => continue,
    };
    let choices = free.within(class.registers()).avoiding(PRESERVED);
    if choices.is_empty() { return Err("no register is left for operand " + index.to_str()); }
    // Instructions such as `mul` and `cpuid` use the low registers without naming them.
    seating.registers[index] = choices.last();
    free.remove(choices.last());
  }
  Ok(seating)
}

fn whole_register(name: Str) -> Result[Register, Str] {
  match register_named(name) {
    Some((register, _)) if register == RSP => Err("`rsp` cannot be an operand or be clobbered"),
    Some((register, _)) if register.bank() != 0 =>
      Err("`" + name + "` never holds a value: leave it out"),
    Some((register, _)) if register.is_high_byte() => Ok(Register.at(register.code() - 4)),
    Some((register, _)) => Ok(register),
    None if name.is_empty() => Err("a constraint is `r`, `x`, `i`, or a register such as `{rax}`"),
    None => Err("unknown register `" + name + "`"),
  }
}
