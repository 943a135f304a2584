// Replaces a tree of tests of one value by a single test, or by a table, neither of which is
// mispredicted as often.
//
//   c >= '0' && c <= '9'                      =>     c - '0' <=u 9
//   c == ' ' || c == '\t' || c == '\n'        =>     c - 9 <=u 23 && 0x800003 >> (c - 9) & 1
//   match c { 'a'..='z' => 1, '_' => 4, .. }  =>     table[min(c - '_', 28)]
//
// `pieces.xi` finds where each value leads.
module selfhost.opt.branches.decisions

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.function.EdgeId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Site;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.opt.branches.pieces.Piece;
use selfhost.opt.branches.pieces.Pieces;
use selfhost.opt.branches.pieces.Reach;
use selfhost.opt.values.evaluate.is_below;
use selfhost.opt.values.range.Interval;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;
use selfhost.support.table.Ids;

const LONGEST_TABLE: Int = 256;
const MOST_TABLES: Int = 3;

/// Writes the end of a block afresh. `span` is the part of the subject's values that is told apart,
/// and any other value takes the edge `outside`.
type Rewriter = {
  function: &mut Function;
  pieces: Slice[Piece];
  subject: Value;
  span: Interval;
  outside: Option[Edge];
  site: Site;
}

/// True if the tests that start at the end of `block` were replaced.
pub fn decide(work: &mut Workspace, pieces: &mut Pieces, block: BlockId) -> Bool {
  for reach in [Reach.Whole, Reach.Pair] {
    if !pieces.find(work, block, reach) { continue; }
    let site = work.function.values[work.function.terminator(block)].site;
    if Rewriter.new(&mut work.function, pieces, site) is Some(rewriter)
      && rewriter.rewrite(pieces, block)
    {
      return true;
    }
  }
  false
}

fn Rewriter.new(function: &mut Function, found: &Pieces, site: Site) -> Option[Rewriter] {
  var pieces = found.list.as_slice();
  let (first, last) = (pieces.first()?, pieces.last()?);
  var outside: Option[Edge] = None;
  let is_short = is_below(last.values.high - first.values.low, LONGEST_TABLE);
  if pieces.len() > 2
    && function.edges_agree(first.edge, last.edge)
    && (pieces.len() == 3 || !is_short)
  {
    outside = Some(first.edge);
    pieces = pieces.slice(1, pieces.len() - 1);
  } elif pieces.len() == 2 || pieces.len() > 2 && !is_short {
    // Only one end can be far off.
    let is_last_far = is_below(last.values.low - first.values.low, LONGEST_TABLE);
    outside = Some(if is_last_far { last.edge } else { first.edge });
    pieces = if is_last_far {
      pieces.slice(0, pieces.len() - 1)
    } else {
      pieces.slice(1, pieces.len())
    };
  }
  let span = Interval.new(pieces[0].values.low, pieces[pieces.len() - 1].values.high);
  if pieces.len() > 1 && !is_below(span.high - span.low, LONGEST_TABLE) { return None; }
  Some(Rewriter{ function, pieces, subject: found.subject, span, outside, site })
}

fn Rewriter.rewrite(&mut self, found: &Pieces, block: BlockId) -> Bool {
  let usual = self.outside.unwrap_or(self.pieces[0].edge);
  let other = self.pieces.position(|piece| !self.function.edges_agree(piece.edge, usual));
  if other is None { return false; }
  let rare = self.pieces[other.unwrap()].edge;
  let has_two_ways = self.pieces.all(
    |piece| self.function.edges_agree(piece.edge, usual)
      || self.function.edges_agree(piece.edge, rare),
  );
  if !has_two_ways && !self.only_picks_constants(usual) { return false; }
  let start = found.reopen(self.function, block);
  if has_two_ways {
    self.branch(block, start, rare, usual);
  } else {
    self.look_up(block, start, usual);
  }
  true
}

/// Whether every piece leads where `usual` does, and passes the same arguments but for constants.
fn Rewriter.only_picks_constants(&self, usual: Edge) -> Bool {
  if self.pieces.any(|piece| piece.edge.target != usual.target) { return false; }
  var tables = 0;
  for column in 0..usual.arguments.len() {
    if !self.differs(usual, column) { continue; }
    tables += 1;
    if self.constant_on(usual, column) is None
      || self.pieces.any(|piece| self.constant_on(piece.edge, column) is None)
    {
      return false;
    }
  }
  tables <= MOST_TABLES
}

fn Rewriter.argument(&self, edge: Edge, column: Int) -> Value {
  self.function.operands.at(edge.arguments, column)
}

fn Rewriter.differs(&self, usual: Edge, column: Int) -> Bool {
  self.pieces.any(|piece| self.argument(piece.edge, column) != self.argument(usual, column))
}

fn Rewriter.constant_on(&self, edge: Edge, column: Int) -> Option[Int] {
  match self.function.values[self.argument(edge, column)].op {
    Op.Constant(bits) => Some(bits),
    Op.Undefined => Some(0),
    _ => None,
  }
}

fn Rewriter.branch(&mut self, block: BlockId, start: Int, member: Edge, other: Edge) {
  let test = self.membership(member);
  self.function.emit(Op.Branch, Type.Void, test, NO_VALUE, self.site);
  self.function.set_body(block, start);
  self.function.blocks[block].edges = Ids[EdgeId]{ start: 0, end: 0 };
  for edge in [member, other] {
    self.function.add_edge(block, edge.target, self.function.copy_operands(edge.arguments));
  }
}

/// Whether the subject leads along `edge`.
fn Rewriter.membership(&mut self, edge: Edge) -> Value {
  let place = self.place();
  if self.pieces.len() == 1 { return self.is_within(place); }
  let flags = self.entries(|found| self.function.edges_agree(found, edge) as Int);
  if flags.len() > 64 { return self.load(&flags, self.index(place), Type.I32); }
  var bits = 0;
  for index in 0..flags.len() { bits |= flags[index] << index; }
  let word = self.function.add_constant(Type.I64, bits);
  let shifted =
    self.function.emit_binary(Binary.ShiftRightUnsigned, word, self.index(place), self.site);
  let bit = self.function.emit_with_constant(Binary.And, shifted, 1, self.site);
  self.function.emit_compare(
    Condition.NotEqual,
    bit,
    self.function.add_constant(Type.I64, 0),
    self.site,
  )
}

fn Rewriter.look_up(&mut self, block: BlockId, start: Int, usual: Edge) {
  let index = self.index(self.place());
  let arguments = self.function.copy_operands(usual.arguments);
  for column in 0..arguments.len() {
    if !self.differs(usual, column) { continue; }
    let entries = self.entries(|edge| self.constant_on(edge, column).unwrap());
    let ty = self.function.type_of(self.argument(usual, column));
    let found = self.load(&entries, index, ty);
    self.function.operands.set(arguments, column, found);
  }
  self.function.end_with_jump(block, start, Edge{ target: usual.target, arguments }, self.site);
}

/// A number for each value of the span, and then one for all values outside it.
fn Rewriter.entries(&self, number: impl fn(Edge) -> Int) -> Vec[Int] {
  var entries = Vec[Int].new();
  for piece in self.pieces {
    entries.resize(piece.values.high - self.span.low + 1, number(piece.edge));
  }
  if self.outside is Some(edge) { entries.push(number(edge)); }
  entries
}

/// How far the subject is above the start of the span.
fn Rewriter.place(&mut self) -> Value {
  self.function.emit_with_constant(Binary.Subtract, self.subject, self.span.low, self.site)
}

fn Rewriter.is_within(&mut self, place: Value) -> Value {
  let last =
    self.function.add_constant(self.function.type_of(place), self.span.high - self.span.low);
  self.function.emit_compare(Condition.BelowEqual, place, last, self.site)
}

/// The number of the subject's entry, as an `I64`.
fn Rewriter.index(&mut self, place: Value) -> Value {
  let ty = self.function.type_of(place);
  var index = place;
  if self.outside is Some(_) {
    let beyond = self.function.add_constant(ty, self.span.high - self.span.low + 1);
    index = self.function.emit_select(self.is_within(place), place, beyond, self.site);
  }
  if ty == Type.I64 { return index; }
  self.function.emit(Op.Unary(Unary.ZeroExtend), Type.I64, index, NO_VALUE, self.site)
}

fn Rewriter.load(&mut self, entries: Slice[Int], index: Value, ty: Type) -> Value {
  let format = narrowest_format(entries, ty);
  let function = &mut *self.function;
  let table = function.add_leaf(Op.TableAddress(pack(function, entries, format.size())), Type.I64);
  let offset = function.emit_with_constant(Binary.Multiply, index, format.size(), self.site);
  let address = function.emit_binary(Binary.Add, table, offset, self.site);
  let access = Access.new(format, 0, ANY_CLASS);
  let entry = function.emit(Op.Load(access), format.ty(), address, NO_VALUE, self.site);
  if format.ty() == ty { return entry; }
  function.emit(Op.Unary(Unary.SignExtend), ty, entry, NO_VALUE, self.site)
}

fn narrowest_format(entries: Slice[Int], ty: Type) -> Format {
  if ty.is_float() { return ty.format(); }
  var range = Interval.new(0, 0);
  for entry in entries { range = range.hull(Interval.new(entry, entry)); }
  for format in [Format.U8, Format.I8, Format.U16, Format.I16, Format.I32] {
    if Interval.of_format(format).holds(range) { return format; }
  }
  Format.I64
}

fn pack(function: &mut Function, entries: Slice[Int], size: Int) -> Run[Int] {
  var words = Vec[Int].filled((entries.len() * size + 7) / 8, 0);
  let mask = if size == 8 { -1 } else { (1 << size * 8) - 1 };
  for index in 0..entries.len() {
    words[index * size / 8] |= (entries[index] & mask) << index * size % 8 * 8;
  }
  function.cases.add(&words)
}
