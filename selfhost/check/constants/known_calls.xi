// The methods of `Vec`, `Slice` and `Str` that rest on raw memory, done directly at compile time.
module selfhost.check.constants.known_calls

use selfhost.check.constants.evaluate.*;
use selfhost.check.vocabulary.*;

/// The library's functions that rest on raw memory, done directly.
pub fn Machine.call_known(
  &mut self,
  callee: InstanceId,
  arguments: Slice[Value],
  span: Span,
) -> Result[Option[Value], Stop] {
  let name = self.checker.instances[callee].short_name;
  match name {
    "Vec.new" | "Vec.with_capacity" => return Ok(Some(unit())),
    "Vec.filled" =>
      return Ok(Some(self.repeated(arguments[1].clone(), arguments[0].integer(), span)?)),
    "panic" | "panic_contract" if arguments[0] is Value.Text(cause) =>
      return Err(Stop.Panic(span, cause)),
    _ => {}
  }
  if arguments.is_empty() || !(arguments[0] is Value.Address(_)) { return Ok(None); }
  var path = if arguments[0] is Value.Address(target) { target.clone() } else { unreachable() };
  if name.starts_with("Slice.") && self.at(&path, span)? is Value.Address(container) {
    path = container.clone();
  }
  let other = arguments.get(1).unwrap_or(unit());
  let second = if other is Value.Address(target) && name.starts_with("Str.") {
    self.read(&target, span)?
  } else {
    other
  };
  let is_signed =
    self.checker.types.list(self.checker.instances[callee].type_arguments).first() != Some(UINT);
  Ok(Some(match (name, self.at(&path, span)?) {
    ("Vec.as_slice" | "Vec.as_mut_slice", _) => Value.Address(path),
    ("Vec.index" | "Vec.index_mut" | "Slice.index" | "Slice.index_mut", _) => {
      path.push(second.integer());
      Value.Address(path)
    }
    (_, receiver) => match call_on_value(name, receiver, second, is_signed) {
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
      "Vec.len" | "Slice.len" => Some(Value.Integer(parts.len())),
      "Vec.is_empty" | "Slice.is_empty" => Some(Value.Integer(parts.is_empty() as Int)),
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
        "Str.eq" => Some(Value.Integer((text == other) as Int)),
        "Str.concat" if text.len() + other.len() <= STEP_LIMIT => Some(Value.Text(text + other)),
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
