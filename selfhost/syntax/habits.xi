// Recognises, at a syntax error, what another language would have meant, and says how XIOM
// writes it.
module selfhost.syntax.habits

use selfhost.syntax.lexer.is_name_character;
use selfhost.syntax.parser.Parser;

/// The text on each side of the error, without its blanks at that side.
type Place = { before: Str; after: Str; line: Str; wanted: Str; }

pub fn Parser.habit(&self, wanted: Str) -> Option[Str] {
  let text = self.lexer.text;
  let offset = self.lexer.offset_of(self.start());
  let near = text.slice((offset - 200).max(0), offset);
  let before = near.slice(near.rfind("\n").unwrap_or(-1) + 1, near.len()).trim();
  let after = text.slice(offset, offset + 20);
  let place = Place{ before, after, line: before + " " + after, wanted };
  for advice in [place.on_statement(), place.on_operator(), place.on_type(), place.on_item()] {
    if advice.is_some() { return advice; }
  }
  None
}

fn Place.follows(&self, word: Str) -> Bool {
  let edge = self.before.byte_at(self.before.len() - word.len() - 1) as Char;
  self.before.ends_with(word) && !(is_name_character(edge) && is_name_character(word.char_at(0)))
}

fn Place.at(&self, text: Str) -> Bool { self.after.starts_with(text) }

fn Place.on_statement(&self) -> Option[Str] {
  Some(match self.wanted {
    _ if self.at(":=") => "a variable is declared as `let name = value;`, or with `var`",
    _ if self.line.starts_with("for (") && self.wanted != "`in`" =>
      "write `for i in 0..n { … }`, or use `while`",
    _ if self.follows("switch") => "write `match value { pattern => …, }`",
    _ if self.follows("new") => "write a literal, `Name{ field: value }`, or call `Name.new()`",
    _ if self.follows("move") => "a closure always has its own copies; remove `move`",
    _ if self.follows("break") => "a loop has no value; assign to a variable, then `break`",
    "`;`" if self.at("else") && self.line.starts_with("let ") =>
      "write `if !(value is Pattern) { return; }`, after which the bindings are visible",
    "`;`" if self.at("=>") => "a closure is written `|x| x + 1`",
    "`;`" if is_one_word(self.before) && is_name_character(self.after.char_at(0)) =>
      "if this declares a variable, write `let name: Type = value;`",
    "`in`" if self.at(",") =>
      "write `for (key, value) in map`, or `for (i, x) in items.iter().enumerate()`",
    "`=>`" if self.at("@") => "bind the name alone, and test it in a guard: `n if n < 10 =>`",
    "`=>`" if self.at(":") || self.at("->") => "an arm is written `pattern => value,`",
    "`{`" if self.at("=") && !self.at("=>") && !self.line.contains("fn ") =>
      "to compare, write `==`",
    "`{`" if self.line.starts_with("if ") || self.line.starts_with("while ") =>
      "the body is always between `{` and `}`",
    "a pattern" if self.at("&") => "patterns see through borrows; remove the `&`",
    _ if self.follows("mut") && !self.follows("&mut") =>
      "a pattern's bindings can always be changed; remove `mut`",
    _ => return None,
  })
}

fn is_one_word(text: Str) -> Bool {
  !text.is_empty() && text.as_bytes().all(|part| is_name_character(part as Char))
}

fn Place.on_operator(&self) -> Option[Str] {
  Some(match self.wanted {
    _ if self.follows("+") && self.at("+") => "write `+= 1`",
    _ if self.follows("--") => "write `-= 1`",
    _ if self.at("=") && (self.follows("==") || self.follows("!=")) => "compare with `==` or `!=`",
    _ if self.at("!") && self.follows("vec") => "`[1, 2]` is a `Vec` already",
    _ if self.at("!(") => "this is no macro: leave out the `!`, and join text with `+`",
    _ if self.follows("?") && self.line.contains(":") => "write `if condition { a } else { b }`",
    "an expression" if self.at("..") || self.follows("..") =>
      "outside an index, a range has both ends",
    "the name of a field or method"
      if self.before.char_at((self.before.len() - 2).max(0)).is_digit() =>
      "a float has digits after its point, as in `1.0`",
    _ if self.at("# ") => "a comment starts with `//`",
    _ => return None,
  })
}

fn Place.on_type(&self) -> Option[Str] {
  Some(match self.wanted {
    "a type" if self.follows("]") => "write `Slice[T]`, `Vec[T]`, or `[length]T` for an array",
    "an expression" if self.follows("[") && self.at("]") =>
      "write `Slice[T]`, `Vec[T]`, or `[length]T` for an array",
    _ if self.at("(") && (self.follows("Fn") || self.follows("FnMut")) =>
      "the type of a function is written `fn(A) -> R`",
    "`,` or `)`" | "`{`" | "`;`" if self.at("?") => "an optional value is an `Option[T]`",
    _ => return None,
  })
}

fn Place.on_item(&self) -> Option[Str] {
  Some(match self.wanted {
    _ if self.follows("const") && self.at("fn") =>
      "any function can run at compile time; remove `const`",
    _ if self.follows("impl") && (self.at("<") || self.at("[")) =>
      "leave this list out: `impl Shape for Bag[T]` declares `T`",
    "the name of the function" if self.at("(") => "a method is declared as `fn Type.name(&self)`",
    "the name of a variant" if self.at("=") =>
      "variants are numbered from 0; for other numbers, write a method",
    "a declaration" if self.at("|") => "write `enum Name { A, B }`",
    "`=`" if self.at("struct") => "a struct is declared as `type Name = { field: Type; }`",
    "`,` or `)`" if self.at("=") && self.line.contains("fn ") => "a parameter has no default value",
    _ => return None,
  })
}
