// Chooses the line breaks.
//
// A range of pieces that fits on its line stays there. Otherwise it is split at its loosest joints
// outside any bracket, and each part is laid out in turn. From loosest to tightest, the joints are
// contract clauses, an arm's `=>`, the braces of bodies, `=`, operators, the dots of a chain of
// calls, and last the insides of brackets:
//
//   let total = first_long_operand(a, b)
//     + second(
//       one,
//       two,
//     );
//
// Two things are taken from the source: blank lines, and a line break just after a `{`. A range
// with a forced break in it counts as too wide, so formatting again makes the same choices.
module selfhost.tools.format.layout

use selfhost.syntax.operators.Strength;
use selfhost.syntax.operators.strength_of;
use selfhost.syntax.token.TokenKind;
use selfhost.tools.format.page.INDENT;
use selfhost.tools.format.page.Page;
use selfhost.tools.format.page.WIDTH;
use selfhost.tools.format.pieces.Contents;
use selfhost.tools.format.pieces.Role;
use selfhost.tools.format.pieces.is_closer;

/// A list whose members are all this narrow is filled, and not given a line for each.
const NARROW_MEMBER: Int = 12;

/// Pieces to lay out, where lines that they start are indented from `indent`, and `trail` more
/// columns must fit after the last.
type Range = { first: Int; end: Int; indent: Int; trail: Int; }

fn Range.part(&self, first: Int, end: Int) -> Range {
  Range{ first, end, indent: self.indent, trail: if end == self.end { self.trail } else { 0 } }
}

fn Range.indented(&self) -> Range { Range{ indent: self.indent + INDENT, ..*self } }

/// Where a range can be split, loosest first.
enum Joint {
  Clause,
  ArmArrow,
  Guard,
  Body,
  Assignment,
  Comma,
  Operator(strength: Strength),
  Dot,
  Absent,
}

pub fn Page.lay_out_file(&mut self) {
  let end = self.pieces.len() - 1;
  if end > 0 { self.lay_out_members(0, end, Contents.Body, 0); }
  self.write_comments(end, 0, true);
  self.end_line(0, false);
}

/// The piece after `index`, or after all that it opens.
fn Page.skip(&self, index: Int) -> Int {
  if self.pieces[index].is_opener() { self.pieces[index].partner as Int + 1 } else { index + 1 }
}

fn Page.joint_at(&self, index: Int) -> Joint {
  let piece = &self.pieces[index];
  match piece.role {
    Role.Clause => Joint.Clause,
    Role.ArmArrow => Joint.ArmArrow,
    Role.Guard => Joint.Guard,
    Role.Alternative => Joint.Operator(Strength.Test),
    Role.Operator if piece.kind != TokenKind.As && piece.kind != TokenKind.Is => {
      Joint.Operator(strength_of(piece.kind))
    }
    Role.Plain => match piece.kind {
      TokenKind.LeftBrace if !piece.is_attached => Joint.Body,
      TokenKind.Comma => Joint.Comma,
      TokenKind.Dot if self.pieces[index - 1].kind is TokenKind.RightParen | TokenKind.Question =>
        Joint.Dot,
      kind if kind >= TokenKind.Equal && kind <= TokenKind.ShiftRightEqual => Joint.Assignment,
      _ => Joint.Absent,
    },
    _ => Joint.Absent,
  }
}

/// The loosest joint of a range, and every place where it has one.
fn Page.loosest_joints(&self, first: Int, end: Int) -> (Joint, Vec[Int]) {
  var loosest = Joint.Absent;
  var places = Vec[Int].new();
  var index = first;
  while index < end {
    let joint = self.joint_at(index);
    let is_final_comma = joint == Joint.Comma && index + 1 == end;
    if joint != Joint.Absent
      && joint <= loosest
      && !is_final_comma
      && (index > first || joint == Joint.Body)
    {
      if joint != loosest { places.clear(); }
      loosest = joint;
      places.push(index);
    }
    index = self.skip(index);
  }
  (loosest, places)
}

fn Page.lay_out(&mut self, range: Range) {
  if self.fits(range.first, range.end, range.trail) {
    self.write_flat(range.first, range.end, range.indent + INDENT);
    return;
  }
  let (joint, places) = self.loosest_joints(range.first, range.end);
  match joint {
    Joint.Clause => self.lay_out_contract(range, &places),
    Joint.ArmArrow | Joint.Assignment => self.lay_out_sides(range, places[0]),
    Joint.Body => self.lay_out_bodies(range, &places),
    Joint.Comma => {
      var starts = Vec[Int].new();
      for comma in places { starts.push(comma + 1); }
      self.lay_out_parts(range, &starts, range.indent + INDENT, true);
    }
    Joint.Guard => self.lay_out_parts(range, &places, range.indent + INDENT, true),
    Joint.Operator(Strength.Test) if self.pieces[range.first].starts_member => {
      self.lay_out_parts(range, &places, range.indent, true);
    }
    Joint.Operator(strength) => {
      self.lay_out_parts(range, &places, range.indent + INDENT, strength > Strength.Conjunction);
    }
    Joint.Dot => self.lay_out_chain(range, &places),
    Joint.Absent => self.lay_out_brackets(range),
  }
}

/// Starts a line at each of `starts`; if `fills`, only where the next part does not fit.
fn Page.lay_out_parts(&mut self, range: Range, starts: Slice[Int], indent: Int, fills: Bool) {
  self.lay_out(range.part(range.first, starts[0]));
  for position in 0..starts.len() {
    let part = Range{
      indent,
      ..range.part(starts[position], starts.get(position + 1).unwrap_or(range.end))
    };
    if !fills || !self.fits(part.first, part.end, part.trail) {
      self.start_line(part.first, indent, false);
    }
    self.lay_out(part);
  }
}

fn Page.lay_out_contract(&mut self, range: Range, clauses: Slice[Int]) {
  var end = range.end;
  while self.pieces[end - 1].kind == TokenKind.Semicolon { end -= 1; }
  let body = self.pieces[end - 1].partner as Int;
  let has_body = self.pieces[end - 1].kind == TokenKind.RightBrace && self.pieces[body].must_break;
  let head = range.part(range.first, if has_body { body } else { range.end });
  self.lay_out_parts(head, clauses, range.indent + INDENT, false);
  if has_body {
    self.start_line(body, range.indent, false);
    self.lay_out_brackets(range.part(body, range.end));
  }
}

/// What is on either side of a `=` or a `=>`.
fn Page.lay_out_sides(&mut self, range: Range, sign: Int) {
  self.lay_out(Range{ trail: self.reach(sign, sign + 1) + 2, ..range.part(range.first, sign) });
  self.write_flat(sign, sign + 1, range.indent + INDENT);
  let right = range.part(sign + 1, range.end);
  if right.first == right.end { return; }
  let fits_below =
    range.indent + INDENT + self.width(right.first, right.end) + right.trail <= WIDTH;
  let moves = self.has_forced_gap(right.first)
    || (fits_below && !self.fits(right.first, right.end, right.trail) && !self.opens_well(right));
  if moves { self.start_line(right.first, range.indent + INDENT, false); }
  self.lay_out(if moves { right.indented() } else { right });
}

/// Whether a range looks best with a bracket opened on this line: a body, a struct or an array.
fn Page.opens_well(&self, range: Range) -> Bool {
  var index = range.first;
  while index < range.end
    && self.joint_at(index) >= Joint.Absent
    && self.pieces[index].kind != TokenKind.LeftParen
  {
    let piece = &self.pieces[index];
    if piece.kind == TokenKind.LeftBrace || piece.contents == Contents.Rows { break; }
    index = self.skip(index);
  }
  let (joint, places) = self.loosest_joints(range.first, range.end);
  if joint == Joint.Body { index = places[0]; }
  let opens = index < range.end
    && self.pieces[index].is_opener()
    && self.pieces[index].kind != TokenKind.LeftParen;
  opens && self.fits(range.first, index + 1, 0)
}

/// Heads and the braces that follow them, as in `if a { … } else { … }`.
fn Page.lay_out_bodies(&mut self, range: Range, braces: Slice[Int]) {
  var head = range.first;
  for brace in braces {
    let is_split =
      self.lay_out_head(Range{ trail: 2, ..range.part(head, brace) }, head > range.first);
    if is_split { self.start_line(brace, range.indent, false); }
    head = self.skip(brace);
    var last = brace;
    if !self.pieces[brace].must_break {
      while self.pieces[last].next_branch != 0 { last = self.pieces[last].next_branch; }
    }
    let end = self.skip(last);
    let stays = !is_split
      && !self.pieces[brace].must_break
      && self.fits(brace, end, self.trail_after(range, end));
    if stays {
      self.write_flat(brace, head, range.indent);
    } else {
      // The branches of an `if` are opened together.
      let next = self.pieces[brace].next_branch;
      if next != 0 { self.pieces[next].must_break = true; }
      self.open(Range{ first: brace, end: head, ..range });
    }
  }
  self.lay_out(range.part(head, range.end));
}

/// True if the head's last line is a continuation, which its body could be mistaken for.
fn Page.lay_out_head(&mut self, head: Range, follows_body: Bool) -> Bool {
  if head.first == head.end { return false; }
  if follows_body { self.continue_line(head.first, head.indent); }
  let length = self.text.len();
  self.lay_out(head);
  match self.text.slice(length, self.text.len()).rsplit_once("\n") {
    Some((_, last_line)) => last_line.len() - last_line.trim_start().len() > head.indent,
    None => false,
  }
}

/// The columns after `end` that must share a line with what comes before: up to the next `(` or `{`
/// that has something in it.
fn Page.trail_after(&self, range: Range, end: Int) -> Int {
  var index = end;
  while index < range.end {
    let piece = &self.pieces[index];
    let can_open =
      piece.is_opener() && (piece.kind != TokenKind.LeftBracket || piece.contents == Contents.Rows);
    if can_open && piece.partner as Int > index + 1 { return self.reach(end, index + 1); }
    if self.has_forced_gap(index) { return self.reach(end, index); }
    index = self.skip(index);
  }
  self.reach(end, range.end) + range.trail
}

/// `a(…).b(…).c(…)`, where `dots` follow calls.
fn Page.lay_out_chain(&mut self, range: Range, dots: Slice[Int]) {
  let last_dot = dots[dots.len() - 1];
  var opener = last_dot;
  while opener < range.end && self.pieces[opener].kind != TokenKind.LeftParen {
    opener = self.skip(opener);
  }
  let ends_in_body = opener < range.end
    && self.hugged_member(opener).is_some()
    && self.pieces[self.pieces[opener].partner - 1].kind == TokenKind.RightBrace;
  let has_one_wide_call = dots.len() == 1
    && !self.fits(range.first, last_dot, 0)
    && self.width(last_dot, range.end) <= 2 * NARROW_MEMBER;
  if has_one_wide_call || (ends_in_body && dots.len() == 1) {
    self.lay_out_brackets(range);
  } else {
    self.lay_out_parts(range, dots, range.indent + INDENT, false);
  }
}

/// A range with no joint but the insides of its brackets.
fn Page.lay_out_brackets(&mut self, range: Range) {
  var index = range.first;
  while index < range.end {
    let end = self.skip(index);
    var trail = 0;
    if end > index + 1 {
      let is_subscript = self.pieces[index].kind == TokenKind.LeftBracket && end < range.end;
      trail = if is_subscript { 1 } else { self.trail_after(range, end) };
    }
    if end == index + 1 || self.fits(index, end, trail) {
      self.write_flat(index, end, range.indent + INDENT);
    } else {
      self.open(Range{ first: index, end, indent: range.indent, trail });
    }
    index = end;
  }
}

/// Lays out a pair of brackets over several lines.
fn Page.open(&mut self, group: Range) {
  let closer = group.end - 1;
  if closer == group.first + 1 && !self.has_forced_gap(closer) {
    self.write_flat(group.first, group.end, group.indent);
    return;
  }
  if let Some(member) = self.hugged_member(group.first) {
    self.write_flat(group.first, member, group.indent);
    self.lay_out(Range{ first: member, end: closer, trail: group.trail + 1, ..group });
    self.write_flat(closer, group.end, group.indent);
    return;
  }
  self.write_flat(group.first, group.first + 1, group.indent);
  if closer > group.first + 1 {
    self.lay_out_members(
      group.first + 1,
      closer,
      self.pieces[group.first].contents,
      group.indent + INDENT,
    );
  }
  self.start_closing_line(closer, group.indent);
  self.write_flat(closer, group.end, group.indent);
}

/// The last argument of a call, if its own bracket can open on this line: `push(Point{`.
fn Page.hugged_member(&self, opener: Int) -> Option[Int] {
  let closer = self.pieces[opener].partner as Int;
  if self.pieces[opener].kind != TokenKind.LeftParen || !is_closer(self.pieces[closer - 1].kind) {
    return None;
  }
  if self.has_forced_gap(closer) { return None; }
  let members = self.members(opener + 1, closer, Contents.List);
  let member = members[members.len() - 1];
  let (joint, places) = self.loosest_joints(member, closer);
  var inner = self.pieces[closer - 1].partner as Int;
  if joint == Joint.Body && (places.len() == 1 || members.len() == 1) {
    inner = places[0];
  } elif joint != Joint.Absent {
    return None;
  }
  let can_hug = match self.pieces[inner].kind {
    TokenKind.LeftBrace => true,
    TokenKind.LeftBracket => self.pieces[inner].contents == Contents.Rows,
    // A call is better moved to the next line, if that keeps it whole.
    _ => members.len() == 1 && self.width(member, closer) > WIDTH - 2 * NARROW_MEMBER,
  };
  let is_empty = self.pieces[inner].partner as Int == inner + 1;
  if can_hug && !is_empty && self.fits(opener, inner + 1, 0) { Some(member) } else { None }
}

/// Where each member of a list starts.
fn Page.members(&self, first: Int, end: Int, contents: Contents) -> Vec[Int] {
  let is_separated =
    contents != Contents.Body && contents != Contents.Arms && contents != Contents.Single;
  var starts = [first];
  var index = self.skip(first);
  while index < end {
    let before = &self.pieces[index - 1];
    let follows_separator =
      before.role == Role.Plain && before.kind is TokenKind.Comma | TokenKind.Semicolon;
    if self.pieces[index].starts_member || (is_separated && follows_separator) {
      starts.push(index);
    }
    index = self.skip(index);
  }
  starts
}

/// Each member on a line of its own, unless the list is in rows.
fn Page.lay_out_members(&mut self, first: Int, end: Int, contents: Contents, indent: Int) {
  let starts = self.members(first, end, contents);
  let has_comma = self.wants_final_comma(&starts, end, contents);
  let keeps_rows = contents == Contents.Rows && self.has_rows(&starts);
  let fills = contents == Contents.Rows
    && !keeps_rows
    && self.are_narrow(&starts, end)
    && !self.was_on_new_line(first);
  for position in 0..starts.len() {
    let is_last = position + 1 == starts.len();
    let member = Range{
      first: starts[position],
      end: if is_last { end } else { starts[position + 1] },
      indent,
      trail: if is_last && has_comma { 1 } else { 0 },
    };
    let may_follow = position > 0 && (fills || (keeps_rows && !self.was_on_new_line(member.first)));
    if !may_follow || !self.fits(member.first, member.end, member.trail) {
      self.start_line(member.first, indent, position > 0);
    }
    self.lay_out(member);
  }
  if has_comma { self.write(","); }
}

fn Page.wants_final_comma(&self, starts: Slice[Int], end: Int, contents: Contents) -> Bool {
  let last = starts[starts.len() - 1];
  if self.pieces[end - 1].kind is TokenKind.Comma | TokenKind.Semicolon { return false; }
  let separator = self.pieces[(last - 1).max(0)].kind;
  match contents {
    Contents.Single | Contents.Body => false,
    Contents.Fields => separator == TokenKind.Comma,
    Contents.Arms => !self.pieces[end - 1].ends_arm,
    Contents.List | Contents.Rows => {
      let is_rest = self.pieces[last].kind is TokenKind.DotDot | TokenKind.Ellipsis;
      !is_rest && (starts.len() == 1 || separator == TokenKind.Comma)
    }
  }
}

/// Whether the list was written below its opener, with several members on a line.
fn Page.has_rows(&self, starts: Slice[Int]) -> Bool {
  if !self.was_on_new_line(starts[0]) { return false; }
  for start in starts {
    if !self.was_on_new_line(start) { return true; }
  }
  false
}

fn Page.are_narrow(&self, starts: Slice[Int], end: Int) -> Bool {
  for position in 0..starts.len() {
    if self.width(starts[position], starts.get(position + 1).unwrap_or(end)) > NARROW_MEMBER {
      return false;
    }
  }
  true
}
