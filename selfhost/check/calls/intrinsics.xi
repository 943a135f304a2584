// `@name(…)`: those of `checked` blocks, and those that only the library may use.
module selfhost.check.calls.intrinsics

use selfhost.check.expressions.mutation.Change;
use selfhost.check.reports.counted;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;
use selfhost.types.hooks.Need;
use selfhost.types.shape.Ownership;
use selfhost.types.target.Target;

/// Who may use an intrinsic, and where.
enum Access { Anywhere, InBlock, Library, LibraryInBlock }

type Form = { access: Access; count: Int; }

/// A call whose number of arguments has been checked.
type Use = { name: Str; arguments: Run[SyntaxId]; wanted: Wanted; span: Span; }

fn form_of(name: Str) -> Option[Form] {
  let (access, count) = match name {
    "size_of" | "align_of" | "intCast" => (Access.Anywhere, 1),
    "raw" | "raw_mut" | "field_ptr" | "ptr_read" | "ptr_read_unaligned" => (Access.InBlock, 1),
    "ptr_to_int" | "int_to_ptr" | "syscall" => (Access.InBlock, 1),
    "ptr_write" | "ptr_write_unaligned" | "ptr_offset" | "alloc" | "alloc_zeroed" =>
      (Access.InBlock, 2),
    "free" | "byte_copy" | "byte_move" | "byte_set" => (Access.InBlock, 3),
    "realloc" | "resize" => (Access.InBlock, 4),
    "count_ones" | "leading_zeros" | "trailing_zeros" => (Access.Library, 1),
    "swap_bytes" | "sqrt" | "forget" | "copy" | "if_inert" => (Access.Library, 1),
    "is_same" | "bit_cast" | "rotate_left" | "multiply_high" => (Access.Library, 2),
    "return_slot" | "call_sites" | "initialise_globals" | "call_main" => (Access.LibraryInBlock, 0),
    "zeroed" | "drop_in_place" | "size_of_value" | "align_of_value" => (Access.LibraryInBlock, 1),
    "atomic_load" | "function_address" => (Access.LibraryInBlock, 1),
    "drop_head" | "atomic_store" | "atomic_add" | "atomic_swap" | "divide_unchecked" =>
      (Access.LibraryInBlock, 2),
    "clone_head" | "atomic_compare_swap" => (Access.LibraryInBlock, 3),
    _ if is_type_test(name) => (Access.Library, 1),
    _ => return None,
  };
  Some(Form{ access, count })
}

fn is_type_test(name: Str) -> Bool {
  name is "needs_drop" | "is_bitwise" | "has_cell" | "is_view" | "is_scalar" | "is_extended"
  | "is_same" | "is_plain" | "is_container"
}

pub fn Checker.check_intrinsic(
  &mut self,
  name: Name,
  arguments: Run[SyntaxId],
  wanted: Wanted,
  span: Span,
) -> ExprId {
  let call = Use{ name: self.names.text(name), arguments, wanted, span };
  let found = form_of(call.name);
  if !(found is Some(known) && (known.access <= Access.InBlock || self.origin().is_trusted())) {
    return self.fail(span, "there is no intrinsic `@" + call.name + "`");
  }
  let form = found.unwrap();
  if form.access == Access.InBlock || form.access == Access.LibraryInBlock {
    self.require_block(span, "`@" + call.name + "`");
  }
  let most = if call.name == "syscall" { 7 } else { form.count };
  if arguments.len() < form.count || arguments.len() > most {
    let takes = if most == form.count {
      counted(most, "argument")
    } else {
      "a number and up to six arguments"
    };
    return self.fail(
      span,
      "`@" + call.name + "` takes " + takes + ", but was given " + arguments.len().to_str(),
    );
  }
  if form.access <= Access.InBlock {
    self.user_intrinsic(call)
  } else {
    self.library_intrinsic(call)
  }
}

fn Checker.user_intrinsic(&mut self, call: Use) -> ExprId {
  let span = call.span;
  match call.name {
    "size_of" => self.integer(self.shape_of(self.type_argument(call, 0)).size, UINT, span),
    "align_of" => self.integer(self.shape_of(self.type_argument(call, 0)).align, UINT, span),
    "intCast" => self.integer_cast(call),
    "raw" | "raw_mut" | "field_ptr" => self.raw_address(call),
    "ptr_read" | "ptr_read_unaligned" => {
      let (pointer, target) = self.pointer_argument(call, 0, false);
      self.intrinsic(Intrinsic.PointerRead, [pointer], target, span)
    }
    "ptr_write" | "ptr_write_unaligned" => {
      let (pointer, target) = self.pointer_argument(call, 0, true);
      self.intrinsic(
        Intrinsic.PointerWrite,
        [pointer, self.argument_as(call, 1, target)],
        UNIT,
        span,
      )
    }
    "ptr_offset" => {
      let (pointer, _) = self.pointer_argument(call, 0, false);
      self.node(
        ExprKind.Binary(BinaryOperator.Add, pointer, self.argument_as(call, 1, INT)),
        self.type_of(pointer),
        span,
      )
    }
    "ptr_to_int" => self.cast(self.pointer_argument(call, 0, false).0, UINT),
    "int_to_ptr" => {
      let pointer = self.pointer_to(self.fresh(), PointerKind.Mutable);
      if call.wanted.hint() is Some(hint) { self.unify(pointer, hint); }
      self.node(ExprKind.Convert(self.argument_as(call, 0, UINT)), pointer, span)
    }
    "byte_copy" | "byte_move" | "byte_set" => {
      let to = self.pointer_argument(call, 0, true).0;
      let from = if call.name == "byte_set" {
        self.argument_as(call, 1, UINT8)
      } else {
        self.pointer_argument(call, 1, false).0
      };
      let which = match call.name {
        "byte_copy" => Intrinsic.ByteCopy,
        "byte_move" => Intrinsic.ByteMove,
        _ => Intrinsic.ByteSet,
      };
      self.intrinsic(which, [to, from, self.argument_as(call, 2, UINT)], UNIT, span)
    }
    "syscall" => {
      if self.options.target == Target.Windows {
        return self.fail(span, "`@syscall` does not exist on Windows");
      }
      var words = Vec[ExprId].new();
      for position in 0..call.arguments.len() {
        words.push(self.argument_as(call, position, UINT));
      }
      self.intrinsic(Intrinsic.SystemCall, &words, INT, span)
    }
    _ => self.manual_memory(call),
  }
}

fn Checker.manual_memory(&mut self, call: Use) -> ExprId {
  self.need(Need.ManualMemory);
  let bytes = self.pointer_to(UINT8, PointerKind.Mutable);
  let (which, result) = match call.name {
    "alloc" => (Intrinsic.Allocate, bytes),
    "alloc_zeroed" => (Intrinsic.AllocateZeroed, bytes),
    "free" => (Intrinsic.Free, UNIT),
    "realloc" => (Intrinsic.Reallocate, bytes),
    _ => (Intrinsic.Resize, BOOL),
  };
  var nodes = Vec[ExprId].new();
  if call.arguments.len() > 2 { nodes.push(self.argument_as(call, 0, bytes)); }
  let alignment = nodes.len() + 1;
  for position in nodes.len()..call.arguments.len() {
    nodes.push(self.argument_as(call, position, UINT));
  }
  if self.kind_of(nodes[alignment]) is ExprKind.Integer(value) && value.count_ones() != 1 {
    return self.fail(self.span_of(nodes[alignment]), "an alignment must be a power of two");
  }
  self.intrinsic(which, &nodes, result, call.span)
}

fn Checker.integer_cast(&mut self, call: Use) -> ExprId {
  let value = self.peel(self.argument(call, 0));
  let from = self.known_type_of(value);
  if !from.is_integer() {
    return self.fail_on(
      from,
      call.span,
      "`@intCast` converts an integer, not " + self.quote_type(from),
    );
  }
  let to = self.require(call.wanted.hint().unwrap_or(UNIT));
  if !to.is_integer() {
    return self.fail_on(
      to,
      call.span,
      "nothing here says which integer type `@intCast` converts to",
    );
  }
  self.node(ExprKind.ConvertChecked(value), to, call.span)
}

fn Checker.raw_address(&mut self, call: Use) -> ExprId {
  let place = self.argument(call, 0);
  let type_id = self.type_of(place);
  if !self.is_place(place)
    || (call.name == "field_ptr" && !(self.kind_of(place) is ExprKind.Field(_, _)))
  {
    let what = if call.name == "field_ptr" {
      "a field"
    } else {
      "a variable, parameter, field or element"
    };
    return self.fail_on(
      type_id,
      self.span_of(place),
      "`@" + call.name + "` takes the address of " + what,
    );
  }
  if call.name == "raw" { return self.address_of(place, type_id, PointerKind.Const); }
  self.change(place, Change.Borrow);
  self.address_of(place, type_id, PointerKind.Mutable)
}

fn Checker.library_intrinsic(&mut self, call: Use) -> ExprId {
  let span = call.span;
  let bytes = self.pointer_to(UINT8, PointerKind.Raw);
  match call.name {
    name if is_type_test(name) => self.boolean(self.type_fact(call), span),
    "count_ones" => self.intrinsic(Intrinsic.CountOnes, [self.number(call)], INT, span),
    "leading_zeros" => self.intrinsic(Intrinsic.LeadingZeros, [self.number(call)], INT, span),
    "trailing_zeros" => self.intrinsic(Intrinsic.TrailingZeros, [self.number(call)], INT, span),
    "bit_cast" =>
      self.intrinsic(Intrinsic.BitCast, [self.number(call)], self.type_argument(call, 1), span),
    "swap_bytes" => self.same_type(Intrinsic.SwapBytes, call, None),
    "sqrt" => self.same_type(Intrinsic.SquareRoot, call, None),
    "rotate_left" => self.same_type(Intrinsic.RotateLeft, call, Some(INT)),
    "multiply_high" => self.same_type(Intrinsic.MultiplyHigh, call, None),
    "divide_unchecked" => self.intrinsic(
      Intrinsic.DivideUnchecked,
      [self.argument_as(call, 0, UINT), self.argument_as(call, 1, UINT)],
      UINT,
      span,
    ),
    "forget" => self.intrinsic(Intrinsic.Forget, [self.argument(call, 0)], UNIT, span),
    "copy" => self.copy_of(self.argument(call, 0)),
    "if_inert" => self.check_if_inert(self.tree.expr_lists.at(call.arguments, 0), span),
    "zeroed" => self.node(ExprKind.Zeroed, self.type_argument(call, 0), span),
    "return_slot" => self.intrinsic(
      Intrinsic.ReturnSlot,
      Slice[ExprId].empty(),
      self.pointer_to(bytes, PointerKind.Raw),
      span,
    ),
    "call_sites" => self.intrinsic(Intrinsic.CallSites, Slice[ExprId].empty(), bytes, span),
    "function_address" =>
      self.intrinsic(Intrinsic.FunctionAddress, [self.argument(call, 0)], bytes, span),
    "initialise_globals" =>
      self.node(ExprKind.Call(self.global_initialiser(), Run[ExprId].empty()), UNIT, span),
    "call_main" => self.call_main(span),
    "drop_in_place" => self.through_pointer(Intrinsic.DropInPlace, call, Some(UNIT)),
    "size_of_value" => self.through_pointer(Intrinsic.SizeOfValue, call, Some(INT)),
    "align_of_value" => self.through_pointer(Intrinsic.AlignOfValue, call, Some(INT)),
    "drop_head" => {
      let pointers = [
        self.pointer_argument(call, 0, true).0,
        self.pointer_argument(call, 1, true).0,
      ];
      self.intrinsic(Intrinsic.DropHead, &pointers, BOOL, span)
    }
    "clone_head" => {
      let (target, contents) = self.pointer_argument(call, 0, true);
      if !self.shape_of(contents).is_clonable { return self.refuse_clone(contents, span); }
      let pointers = [target, self.pointer_argument(call, 1, false).0];
      let tail = self.pointer_to(self.type_argument(call, 2), PointerKind.Raw);
      self.intrinsic(Intrinsic.CloneHead, &pointers, tail, span)
    }
    "atomic_load" => self.through_pointer(Intrinsic.AtomicLoad, call, None),
    "atomic_store" => self.through_pointer(Intrinsic.AtomicStore, call, Some(UNIT)),
    "atomic_add" => self.through_pointer(Intrinsic.AtomicAdd, call, None),
    "atomic_swap" => self.through_pointer(Intrinsic.AtomicSwap, call, None),
    _ => self.through_pointer(Intrinsic.AtomicCompareSwap, call, None),
  }
}

fn Checker.intrinsic(
  &mut self,
  which: Intrinsic,
  arguments: Slice[ExprId],
  result: TypeId,
  span: Span,
) -> ExprId {
  self.node(ExprKind.Intrinsic(which, self.list(arguments)), result, span)
}

/// An operation whose result, and second operand unless given, have the type of the first.
fn Checker.same_type(&mut self, which: Intrinsic, call: Use, second: Option[TypeId]) -> ExprId {
  var nodes = [self.number(call)];
  let type_id = self.type_of(nodes[0]);
  if call.arguments.len() > 1 { nodes.push(self.argument_as(call, 1, second.unwrap_or(type_id))); }
  self.intrinsic(which, &nodes, type_id, call.span)
}

/// An operation on a pointer, whose other operands, and result unless given, are what it points to.
fn Checker.through_pointer(
  &mut self,
  which: Intrinsic,
  call: Use,
  result: Option[TypeId],
) -> ExprId {
  let (pointer, target) = self.pointer_argument(call, 0, false);
  var nodes = [pointer];
  for position in 1..call.arguments.len() { nodes.push(self.argument_as(call, position, target)); }
  self.intrinsic(which, &nodes, result.unwrap_or(target), call.span)
}

fn Checker.argument(&mut self, call: Use, position: Int) -> ExprId {
  self.check(self.tree.expr_lists.at(call.arguments, position), Wanted.Anything)
}

fn Checker.number(&mut self, call: Use) -> ExprId { self.peel(self.argument(call, 0)) }

fn Checker.argument_as(&mut self, call: Use, position: Int, target: TypeId) -> ExprId {
  self.check_as(self.tree.expr_lists.at(call.arguments, position), target)
}

fn Checker.type_argument(&mut self, call: Use, position: Int) -> TypeId {
  self.require_whole(self.type_from_expression(self.tree.expr_lists.at(call.arguments, position)))
}

/// An argument that must be a pointer, and what it points to.
fn Checker.pointer_argument(&mut self, call: Use, position: Int, is_written: Bool) -> (
  ExprId,
  TypeId,
) {
  let pointer = self.argument(call, position);
  let type_id = self.known_type_of(pointer);
  let span = self.span_of(pointer);
  match self.types.kind(type_id) {
    Type.Pointer(_, PointerKind.Const) if is_written =>
      self.complain(span, "`@" + call.name + "` needs a `ptr mut`, not a `ptr const`"),
    Type.Pointer(target, kind) => {
      if kind == PointerKind.Raw && self.frame.safety == Safety.Checked {
        self.require_unsafe(span, "using a `*T`");
      }
      return (pointer, target);
    }
    Type.Borrow(target, _) if self.origin().is_trusted() => {
      return (self.address_of_borrow(pointer, self.pointer_to(target, PointerKind.Raw)), target);
    }
    _ => {
      self.fail_on(
        type_id,
        span,
        "`@" + call.name + "` needs a pointer, not " + self.quote_type(type_id),
      );
    }
  }
  (self.damaged(span), ERROR)
}

fn Checker.type_fact(&mut self, call: Use) -> Bool {
  let subject = self.type_argument(call, 0);
  if call.name == "is_same" { return subject == self.type_argument(call, 1); }
  if call.name == "is_scalar" { return subject.is_number() || subject == BOOL || subject == CHAR; }
  if call.name == "is_extended" { return self.is_extended(subject); }
  if call.name == "is_container" { return self.is_container(subject); }
  if call.name == "is_plain" { return self.shape_of(subject).ownership == Ownership.Plain; }
  if call.name == "has_cell" { return self.shape_of(subject).holds_cell; }
  if call.name == "is_view" { return self.shape_of(subject).is_view; }
  let is_bitwise = self.shape_of(subject).is_bitwise;
  if call.name == "is_bitwise" { is_bitwise } else { !is_bitwise }
}

/// Whether the first field points at storage that no other value shares.
fn Checker.is_container(&self, subject: TypeId) -> Bool {
  if self.types.data_of(subject) is Some(id) {
    let data = &self.types.data[id];
    return data.is_owning && data.is_non_null && !data.is_shared;
  }
  false
}

/// Whether the program declares a method of the type.
fn Checker.is_extended(&self, subject: TypeId) -> Bool {
  let head = self.head_of(subject);
  for function in self.functions.items {
    if function.origin != Origin.Library && head.is_some() && function.head == head { return true; }
  }
  false
}

/// In the library, the value of a condition that only asks about types.
pub fn Checker.compile_time_truth(&mut self, condition: SyntaxId) -> Option[Bool] {
  match self.tree.exprs[condition].kind {
    Syntax.Unary(syntax.UnaryOperator.Not, operand) => Some(!self.compile_time_truth(operand)?),
    Syntax.Intrinsic(_, _) | Syntax.Call(_, _)
      if self.origin() == Origin.Library && self.asks_about_types(condition) => {
      Some(self.kind_of(self.check(condition, Wanted.Anything)) is ExprKind.Integer(1))
    }
    _ => None,
  }
}

fn Checker.asks_about_types(&self, written: SyntaxId) -> Bool {
  match self.tree.exprs[written].kind {
    Syntax.Intrinsic(name, _) | Syntax.Name(name) =>
      is_type_test(self.names.text(name)) || self.names.text(name) == "is_signed",
    Syntax.Call(inner, _) | Syntax.Bracket(inner, _) => self.asks_about_types(inner),
    _ => false,
  }
}
