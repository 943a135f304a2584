// The help under an error: what the writer probably meant, often out of another language's habit.
module selfhost.check.advice

use selfhost.check.vocabulary.*;

/// How to make a `found` into an `expected`.
pub fn Checker.conversion_advice(&mut self, found: TypeId, expected: TypeId) -> Option[Str] {
  let text = self.known.text;
  if found.is_number() && expected.is_number() {
    return Some("convert it with `as " + self.describe(expected) + "`");
  }
  if self.payload_of(found) is Some(payload) && self.could_unify(payload, self.referent(expected)) {
    return Some(UNWRAP);
  }
  let is_option = self.types.data_of(expected) == Some(self.known.option);
  if self.payload_of(expected) is Some(payload) && self.could_unify(payload, found) {
    return Some(if is_option { "wrap it in `Some`" } else { "wrap it in `Ok`" });
  }
  Some(match self.form(found) {
    Type.Integer(_, _) if expected == BOOL => "compare it, as in `x != 0`",
    Type.Bool if expected.is_integer() => "convert it with `as Int`",
    Type.Integer(_, _) | Type.Float(_) | Type.Bool | Type.Char if expected == text =>
      "call `.to_str()`",
    Type.Pointer(_, _) if is_option => "an `Option` with no value is `None`",
    Type.Function(_, result) if self.could_unify(result, expected) => "call it, with `(…)`",
    _ if found == text && expected == CHAR => "a character is written between `'` quotes",
    _ if found == text && expected.is_integer() => "read a number from text with `.parse_int()`",
    _ if found == text && expected.is_float() => "read a number from text with `.parse_float()`",
    _
      if self.argument_of(expected, self.known.boxed).is_some()
        && self.argument_of(found, self.known.boxed).is_none() => "wrap it in `Box.new`",
    _
      if self.element_of(expected).is_some()
        && self.own_method(found, self.words.next, false).is_some() =>
      "gather the items with `.collect()`",
    _ => return None,
  })
}

const UNWRAP: Str = "take the value out with `?`, `match` or `.unwrap()`";

/// What `Some` or `Ok` holds.
fn Checker.payload_of(&self, id: TypeId) -> Option[TypeId] {
  if self.argument_of(id, self.known.option) is Some(payload) { return Some(payload); }
  self.argument_of(id, self.known.outcome)
}

pub fn Checker.operator_advice(
  &mut self,
  operator: BinaryOperator,
  first: TypeId,
  second: TypeId,
) -> Option[Str] {
  if first.is_number() && second.is_number() && first.is_float() != second.is_float() {
    return Some("integers and floats do not mix; convert one with `as`");
  }
  if self.payload_of(first).is_some() != self.payload_of(second).is_some() { return Some(UNWRAP); }
  if first == self.known.text && operator == BinaryOperator.Multiply {
    return Some("use `.repeat(count)`");
  }
  if first == self.known.text && operator == BinaryOperator.Remainder {
    return Some("join text with `+`");
  }
  if operator == BinaryOperator.Add && self.element_of(first).is_some() {
    return Some("use `.push(item)` or `.extend(&other)`");
  }
  if self.types.data_of(first) is Some(data)
    && !self.types.data[data].in_library
    && operator.method_name() is Some(name)
  {
    return Some(
      "declare `fn " + self.names.text(self.types.data[data].name) + "." + name
        + "(&self, other: …)`",
    );
  }
  if operator.is_comparison() { self.conversion_advice(second, first) } else { None }
}

/// For a method or a field that `owner` lacks.
pub fn Checker.member_advice(&mut self, owner: TypeId, name: Name) -> Option[Str] {
  if self.payload_of(owner) is Some(payload) && self.has_member(self.referent(payload), name) {
    return Some(UNWRAP);
  }
  if owner == INT && self.attempt.has_guessed {
    return Some(
      "a type that nothing decides is `Int`; if this is one, write it out, as in `|x: Point|`",
    );
  }
  let text = self.names.text(name);
  for meant in usual_methods(text) {
    if self.has_member(owner, self.names.intern(meant)) {
      return Some("did you mean `." + meant + "()`?");
    }
  }
  let is_adapter = [
    "map", "filter", "fold", "sum", "enumerate", "zip", "for_each", "rev", "take", "skip",
    "position",
  ].contains(&text);
  if is_adapter && self.has_member(owner, self.names.intern("iter")) {
    return Some("iterators have it: write `.iter()." + text + "(…)`");
  }
  if self.types.data_of(owner) is Some(data) {
    let declared = self.types.data[data];
    if self.field_named(data, name).is_some() {
      return Some("it has a field of that name; leave out the `()`");
    }
    if name == self.words.to_str && !declared.in_library {
      return Some(
        "add `derive[Display]` to the type, or declare `fn " + self.names.text(declared.name)
          + ".to_str(&self) -> Str`",
      );
    }
  }
  None
}

pub fn Checker.has_member(&mut self, owner: TypeId, name: Name) -> Bool {
  if self.types.data_of(owner) is Some(data)
    && self.sees_fields(data)
    && self.field_named(data, name).is_some()
  {
    return true;
  }
  self.method_names(owner).contains(&self.names.text(name))
}

fn usual_methods(foreign: Str) -> Vec[Str] {
  match foreign {
    "length" | "size" | "count" => ["len"],
    "add" | "push_back" | "append" | "put" | "set" => ["push", "insert"],
    "has" | "includes" | "has_key" => ["contains_key", "contains"],
    "delete" | "erase" => ["remove"],
    "empty" | "isEmpty" => ["is_empty"],
    "substring" => ["slice"],
    "strip" => ["trim"],
    "parse" | "to_int" => ["parse_int"],
    "toString" | "str" => ["to_str"],
    "copy" => ["clone"],
    "cmp" | "partial_cmp" | "compareTo" => ["compare"],
    _ => Vec[Str].new(),
  }
}

/// For a name that nothing declares.
pub fn foreign_name_advice(name: Str) -> Option[Str] {
  Some(match name {
    "String" | "string" | "str" => "text is a `Str`",
    "double" | "float64" | "Double" => "did you mean `Float64`?",
    "long" | "int64" | "Integer" => "did you mean `Int`?",
    "Boolean" | "boolean" => "did you mean `Bool`?",
    "void" => "a function that returns nothing has no `->`",
    "List" | "Array" | "Vector" => "did you mean `Vec`?",
    "Dict" | "HashSet" => "the tables are `Map` and `Set`",
    "nil" | "NULL" | "none" | "undefined" => "an `Option` with no value is `None`",
    "True" | "False" => "write `true` or `false`",
    "printf" | "console" | "puts" => "print with `io.println(\"n = \" + n)`",
    "old" => "the value on entry is written `value@pre`",
    "assert_eq" => "write `assert(a == b)`",
    "elseif" | "elsif" => "did you mean `elif`?",
    _ => return None,
  })
}
