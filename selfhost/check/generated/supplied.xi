// The bodies that the compiler writes: `eq`, `compare`, `clone`, `hash` and `to_str`, part by part.
//
// Each is a function that is generic in `Self`, so it is instantiated like any other.
module selfhost.check.generated.supplied

use selfhost.check.generated.walks;
use selfhost.check.vocabulary.*;

pub fn Checker.supplied(&mut self, what: Supplied) -> FunctionId {
  if self.supplied_functions.get(&what) is Some(existing) { return existing; }
  let own = self.types.intern(Type.Parameter(0));
  let other = self.types.intern_list([self.types.borrow(own, false)]);
  var signature = Signature{
    generics: self.name_lists.add([self.words.self_type]),
    written: Run[Name].empty(),
    owner: Some(own),
    parameters: if what == Supplied.Equal || what == Supplied.Compare {
      other
    } else {
      Run[TypeId].empty()
    },
    result: own,
    hides_result: false,
    requirements: Run[Requirement].empty(),
  };
  let (name, result) = match what {
    Supplied.Equal => (self.words.eq, BOOL),
    Supplied.Compare => (self.words.compare, INT),
    Supplied.Clone => (self.words.clone, own),
    Supplied.Reclone => (self.names.intern(".reclone"), UNIT),
    Supplied.Hash => (self.words.hash, UINT),
    Supplied.Text => (self.words.to_str, self.known.text),
    Supplied.Default => (self.words.default, own),
    Supplied.Invariant(outcome) => (self.names.intern("invariant"), outcome),
    Supplied.Constructor(data, variant) => {
      signature = self.constructor_signature(data, variant, signature);
      (self.variant_name(data, variant), signature.result)
    }
    Supplied.Reader(bound, position) => {
      let reader = self.reader_signature(bound, position, signature);
      signature = reader.1;
      (reader.0, signature.result)
    }
  };
  signature.result = result;
  var function =
    Function.new(Identifier{ name, span: NO_SPAN }, Origin.Library, Source.Supplied(what));
  function.signature = Some(signature);
  function.traits.is_public = true;
  if what is Supplied.Reader(bound, _) { function.owner = Owner.Interface(bound); }
  if !(what is Supplied.Default || what is Supplied.Constructor(_, _)) {
    function.receiver = if what == Supplied.Reclone { Receiver.Mutable } else { Receiver.Shared };
  }
  let id = self.functions.add(function);
  self.supplied_functions.insert(what, id);
  id
}

fn Checker.constructor_signature(
  &mut self,
  data: DataId,
  variant: Int32,
  plain: Signature,
) -> Signature {
  let generics = self.declarations[data].generics;
  let arguments = self.parameters(generics.len());
  let result = self.types.instance(data, &arguments);
  var payloads = Vec[TypeId].new();
  for field in self.fields_of(result, variant) { payloads.push(field.type_id); }
  let parameters = self.types.intern_list(&payloads);
  Signature{
    generics,
    written: generics,
    owner: Some(result),
    parameters,
    result,
    ..plain
  }
}

/// A supplied method sees what the declaration of its type sees.
pub fn Checker.supplied_home(&self, owner: Option[TypeId]) -> Home {
  let data = self.types.data_of(owner.unwrap_or(UNIT)).unwrap_or(self.known.option);
  self.declarations[data].site.home
}

pub fn Checker.supply(&mut self, what: Supplied) -> ExprId {
  let owner = self.context.self_type.unwrap();
  match what {
    Supplied.Constructor(_, variant) => {
      var payloads = Vec[ExprId].new();
      for local in self.frame.body.locals.ids() { payloads.push(self.local(local, NO_SPAN)); }
      self.build(owner, variant, &payloads, NO_SPAN)
    }
    Supplied.Default => match self.zero(owner, false, NO_SPAN) {
      Some(zero) => zero,
      None => self.fail(NO_SPAN, self.quote_type(owner) + " has no `default`"),
    },
    Supplied.Invariant(_) => self.supply_invariant(self.types.data_of(owner).unwrap()),
    Supplied.Reader(bound, position) => self.supply_reader(bound, position),
    Supplied.Clone => self.supply_clone(owner),
    Supplied.Reclone => self.supply_reclone(owner),
    Supplied.Text if self.text_by_other_name(owner) is Some(own) => self.supply_text_from(own),
    _ if self.types.data_of(owner) is Some(data) && self.types.data[data].is_cell =>
      self.supply_through_snapshot(what),
    _ if self.is_indivisible(owner) => self.supply_for_scalar(what, owner),
    // Values that its own `eq` finds equal must hash alike, and only `eq` knows which those are.
    Supplied.Hash if self.has_own_equality(owner) => self.integer(0, UINT, NO_SPAN),
    _ if self.types.kind(owner) is Type.Array(_, _) => self.supply_through_slice(what),
    Supplied.Equal | Supplied.Compare | Supplied.Hash => self.supply_walk(what, owner),
    _ => self.supply_by_variant(what, owner),
  }
}

/// What the method's first or second parameter borrows.
pub fn Checker.supplied_operand(&mut self, position: Int32) -> ExprId {
  self.dereference(self.local(LocalId{ index: position }, NO_SPAN))
}

/// False for a type that is nothing more than its parts.
pub fn Checker.is_indivisible(&self, id: TypeId) -> Bool {
  match self.types.kind(id) {
    Type.Tuple(_) | Type.Array(_, _) => false,
    Type.Data(data, _) => {
      let declared = self.types.data[data];
      declared.in_library
        && (declared.is_owning || declared.is_counted || declared.is_view || declared.is_resource)
    }
    _ => true,
  }
}

fn Checker.supply_for_scalar(&mut self, what: Supplied, owner: TypeId) -> ExprId {
  let own = self.supplied_operand(0);
  let is_scalar = owner.is_number()
    || owner == BOOL
    || owner == CHAR
    || self.types.kind(owner) is Type.Pointer(_, _);
  if self.types.kind(owner) is Type.Borrow(_, _) || self.wrapped_type(owner).is_some() {
    let inner = self.see_through(own).unwrap();
    if what == Supplied.Hash { return self.part_hash(inner); }
    if what == Supplied.Text { return self.derived_text(inner); }
    return self.compare_parts(
      inner,
      self.see_through(self.supplied_operand(1)).unwrap(),
      what == Supplied.Equal,
    );
  }
  match what {
    Supplied.Equal if is_scalar => self.binary(BinaryOperator.Equal, own, self.supplied_operand(1)),
    Supplied.Compare if is_scalar => {
      let above =
        self.cast(self.binary(BinaryOperator.Greater, own, self.supplied_operand(1)), INT);
      let below =
        self.binary(BinaryOperator.Less, self.supplied_operand(0), self.supplied_operand(1));
      self.binary(BinaryOperator.Subtract, above, self.cast(below, INT))
    }
    Supplied.Hash if is_scalar => self.mix(self.integer(0, UINT, NO_SPAN), self.cast(own, UINT)),
    Supplied.Hash => self.fail(NO_SPAN, self.quote_type(owner) + " cannot be hashed"),
    Supplied.Text => self.fail(NO_SPAN, self.quote_type(owner) + " has no `to_str`"),
    _ => self.fail(NO_SPAN, self.quote_type(owner) + " cannot be compared"),
  }
}

fn Checker.supply_through_slice(&mut self, what: Supplied) -> ExprId {
  let own = self.whole_slice(self.supplied_operand(0));
  match what {
    Supplied.Hash => self.part_hash(own),
    Supplied.Text => self.text_of(own),
    _ =>
      self.compare_parts(own, self.whole_slice(self.supplied_operand(1)), what == Supplied.Equal),
  }
}

/// Another thread, or the contents' own methods, may change a cell while it is being read.
fn Checker.supply_through_snapshot(&mut self, what: Supplied) -> ExprId {
  var statements = Vec[ExprId].new();
  let own = self.snapshot(0, &mut statements);
  let outcome = match what {
    Supplied.Hash => self.part_hash(own),
    Supplied.Text => self.derived_text(own),
    _ => self.compare_parts(own, self.snapshot(1, &mut statements), what == Supplied.Equal),
  };
  self.block(&statements, outcome, NO_SPAN)
}

fn Checker.snapshot(&mut self, operand: Int32, statements: &mut Vec[ExprId]) -> ExprId {
  let method = self.names.intern("snapshot");
  let copy =
    self.call_library(self.supplied_operand(operand), method, Slice[ExprId].empty(), NO_SPAN);
  self.local(self.temporary(copy, statements), NO_SPAN)
}

fn Checker.supply_text_from(&mut self, method: FunctionId) -> ExprId {
  let (own, span) = (self.supplied_operand(0), self.functions[method].span);
  let none = Slice[ExprId].empty();
  match self.formatter_of(method) {
    None => self.call_on(method, own, none, span),
    Some(formatter) => {
      var statements = Vec[ExprId].new();
      let sink = self.temporary(self.call_static(formatter, "new", none, span), &mut statements);
      statements.push(self.call_on(method, own, [self.local(sink, span)], span));
      let finish = self.library_method(formatter, self.names.intern("finish"));
      self.block(&statements, self.call_on(finish, self.local(sink, span), none, span), span)
    }
  }
}

/// One arm for each variant of the receiver; a struct or tuple has just the one.
pub fn Checker.supply_by_variant(&mut self, what: Supplied, owner: TypeId) -> ExprId {
  var cases = Vec[(PatternId, ExprId)].new();
  for position in 0..self.variant_count(owner) {
    let variant = position as Int32;
    let (pattern, parts) = self.bind_variant(owner, variant, self.blamed(what, owner));
    let value = match what {
      Supplied.Text => self.variant_text(owner, variant, &parts),
      _ => {
        var copies = Vec[ExprId].new();
        for part in parts { copies.push(self.clone_of(part)); }
        self.build(owner, variant, &copies, NO_SPAN)
      }
    };
    cases.push((pattern, value));
  }
  self.select(self.supplied_operand(0), &cases, self.frame.body.result)
}

/// Where to report a part that has no text: at the type that derives it.
fn Checker.blamed(&self, what: Supplied, owner: TypeId) -> Span {
  match self.types.data_of(owner) {
    Some(data) if what == Supplied.Text && !self.types.data[data].in_library =>
      self.types.data[data].span,
    _ => NO_SPAN,
  }
}

/// A part's own text, or else the one that deriving would give it.
pub fn Checker.derived_text(&mut self, value: ExprId) -> ExprId {
  let part = self.peel(value);
  let type_id = self.known_type_of(part);
  if self.element_of(type_id).is_some() || type_id == self.known.text || type_id == ERROR {
    return self.text_of(part);
  }
  let method = self.protocol_method(type_id, self.words.to_str, 1, Supplied.Text);
  self.coerce(
    self.call_on(method, part, Slice[ExprId].empty(), self.span_of(value)),
    self.known.text,
  )
}

pub fn Checker.join_text(&mut self, pieces: Slice[ExprId]) -> ExprId {
  var joined = pieces[0];
  for piece in pieces.slice(1, pieces.len()) {
    joined = self.combine(BinaryOperator.Add, joined, piece, Wanted.Anything, self.span_of(piece));
  }
  joined
}

/// `Pt{ x: 1, y: 2 }`, `Red`, `Circle(5)` or `(1, 2)`.
fn Checker.variant_text(&mut self, owner: TypeId, variant: Int32, parts: Slice[ExprId]) -> ExprId {
  let data = self.types.data_of(owner);
  let name = if data is Some(declared) {
    self.names.text(self.variant_name(declared, variant))
  } else {
    ""
  };
  let is_struct = data is Some(declared) && !self.types.data[declared].is_enum;
  if parts.is_empty() {
    return self.text(
      if is_struct { name + "{ }" } elif data.is_none() { "()" } else { name },
      NO_SPAN,
    );
  }
  let fields = self.fields_of(owner, variant);
  var pieces = Vec[ExprId].new();
  for position in 0..parts.len() {
    let opening = if position > 0 { ", " } elif is_struct { name + "{ " } else { name + "(" };
    let label = if is_struct { self.names.text(fields[position].name) + ": " } else { "" };
    pieces.push(self.text(opening + label, NO_SPAN));
    pieces.push(self.derived_text(parts[position]));
  }
  pieces.push(self.text(if is_struct { " }" } else { ")" }, NO_SPAN));
  self.join_text(&pieces)
}
