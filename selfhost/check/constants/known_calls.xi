// The methods of `Vec`, `Slice` and `Str` that rest on raw memory, done directly at compile time.
module selfhost.check.constants.known_calls

use selfhost.check.constants.evaluate.*;
use selfhost.check.vocabulary.*;

/// The library's functions that rest on raw memory, done directly.
/// A `Slice` has its usual two fields, but the first is the address of the whole container.
pub fn slice_of(container: Value, length: Int) -> Value {
  Value.Parts(0, [container, Value.Integer(length)])
}

pub fn Machine.call_known(
  &mut self,
  callee: InstanceId,
  arguments: Slice[Value],
  span: Span,
) -> Result[Option[Value], Stop] {
  let name = self.checker.instances[callee].short_name;
  match name {
    "Vec.new" | "Vec.with_capacity" => return Ok(Some(unit())),
    "Box.new" => return Ok(Some(Value.Parts(0, arguments.to_vec()))),
    "Vec.filled" =>
      return Ok(Some(self.repeated(arguments[1].clone(), arguments[0].integer(), span)?)),
    "panic" | "panic_contract" if arguments[0] is Value.Text(cause) =>
      return Err(Stop.Panic(span, cause)),
    _ => {}
  }
  if arguments.is_empty() || !(arguments[0] is Value.Address(_)) { return Ok(None); }
  var path = if arguments[0] is Value.Address(target) { target.clone() } else { unreachable() };
  if name.starts_with("Slice.") {
    path.push(0);
    path = match self.read(&path, span)? {
      Value.Address(container) => container,
      _ => return Ok(None),
    };
  }
  let other = arguments.get(1).unwrap_or(unit());
  let second = if other is Value.Address(target) && name.starts_with("Str.") {
    self.read(&target, span)?
  } else {
    other
  };
  let owner = self.checker.types.list(self.checker.instances[callee].type_arguments).first();
  Ok(Some(match (name, self.at(&path, span)?) {
    ("Vec.as_slice" | "Vec.as_mut_slice", Value.Parts(_, parts)) =>
      slice_of(Value.Address(path), parts.len()),
    ("Vec.index" | "Vec.index_mut" | "Slice.index" | "Slice.index_mut", _) => {
      path.push(second.integer());
      Value.Address(path)
    }
    ("Slice.swap", Value.Parts(_, parts))
      if second.integer().min(arguments[2].integer()) >= 0
        && second.integer().max(arguments[2].integer()) < parts.len() => {
      parts.swap(second.integer(), arguments[2].integer());
      unit()
    }
    (_, receiver) => match call_on_value(name, receiver, second, owner != Some(UINT)) {
      Some(value) => value,
      None => return Ok(None),
    },
  }))
}

fn call_on_value(
  name: Str,
  receiver: &mut Value,
  argument: Value,
  is_signed: Bool,
) -> Option[Value] {
  match receiver {
    Value.Parts(_, parts) => match name {
      "Vec.len" => Some(Value.Integer(parts.len())),
      "Vec.is_empty" => Some(Value.Integer(parts.is_empty() as Int)),
      "Vec.pop" => Some(match parts.pop() {
        Some(last) => Value.Parts(SOME, [last]),
        None => Value.Parts(NONE, Vec[Value].new()),
      }),
      "Vec.push" => {
        parts.push(argument);
        Some(unit())
      }
      _ => None,
    },
    Value.Text(text) => {
      let other = if argument is Value.Text(given) { given } else { "" };
      match name {
        "Str.len" => Some(Value.Integer(text.len())),
        "Str.is_empty" => Some(Value.Integer(text.is_empty() as Int)),
        "Str.byte_at" => Some(Value.Integer(text.byte_at(argument.integer()))),
        "Str.char_at" | "Str.index"
          if argument.integer() >= 0 && argument.integer() < text.len() =>
          Some(Value.Integer(text.char_at(argument.integer()) as Int)),
        "Str.compare" => Some(Value.Integer(text.compare(&other))),
        "Str.eq" => Some(Value.Integer((text == other) as Int)),
        "Str.concat" if text.len() + other.len() <= STEP_LIMIT => Some(Value.Text(text + other)),
        "Str.push" if text.len() < STEP_LIMIT => {
          text.push(argument.integer() as Char);
          Some(unit())
        }
        "Str.append" if text.len() + other.len() <= STEP_LIMIT => {
          text += other;
          Some(unit())
        }
        _ => None,
      }
    }
    Value.Integer(bits) if name == "Integer.to_str" && is_signed => Some(Value.Text(bits.to_str())),
    _ => None,
  }
}
