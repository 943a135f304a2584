// Lists each confined or direct block in the user's code, with what it does and what is risky.
//
// A node of the typed tree belongs to the innermost block whose text holds it. The instances of one
// generic function share their blocks, and add to the same findings.
module selfhost.safety.audit

use selfhost.check.program.Instance;
use selfhost.check.program.InstanceKind;
use selfhost.check.program.Program;
use selfhost.check.typed.BinaryOperator;
use selfhost.check.typed.Body;
use selfhost.check.typed.Expr;
use selfhost.check.typed.ExprKind;
use selfhost.check.typed.Intrinsic;
use selfhost.check.typed.NOTHING;
use selfhost.check.typed.Region;
use selfhost.check.typed.RegionKind;
use selfhost.flow.bindings.Forms;
use selfhost.flow.builder.build;
use selfhost.flow.facts.Facts;
use selfhost.flow.graph.Graph;
use selfhost.safety.categories.Category;
use selfhost.safety.categories.Level;
use selfhost.safety.trails;
use selfhost.source.files.Files;
use selfhost.source.files.Origin;
use selfhost.source.names.Names;
use selfhost.source.span.NO_SPAN;
use selfhost.source.span.Position;
use selfhost.source.span.Span;
use selfhost.types.types.INT8;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use selfhost.types.types.UINT8;
use selfhost.types.types.UNIT;

const LARGE_BLOCK: Int = 10;

pub type Finding = { position: Position; category: Category; level: Level; }

pub type Block = {
  /// From its keyword to its closing brace.
  span: Span;
  kind: RegionKind;
  is_direct: Bool;
  function: Str;
  is_public: Bool;
  contract: Option[Str];
  reason: Option[Str];
  operations: Vec[Str];
  findings: Vec[Finding];
}

/// In the order of the source.
pub type Audit = { blocks: Vec[Block]; }

pub fn Audit.count(&self, level: Level) -> Int {
  var count = 0;
  for block in self.blocks {
    for finding in block.findings {
      if finding.level == level { count += 1; }
    }
  }
  count
}

type Auditor = {
  program: &Program;
  files: &Files;
  names: &Names;
  instance: &Instance;
  block: &mut Block;
}

pub fn audit(program: &Program, facts: &Facts, files: &Files, names: &Names) -> Audit {
  var blocks = Map[UInt32, Block].new();
  var graph = Graph.new();
  for id in program.instances.ids() {
    let instance = &program.instances[id];
    if instance.origin != Origin.User || instance.body.regions.len() == 0 { continue; }
    build(program, facts, id, &Forms.new(program, id), &mut graph);
    for region in instance.body.regions.items {
      if region.kind == RegionKind.CCall { continue; }
      let fresh = describe(program, files, names, instance, &region);
      let block = blocks.get_or_insert(region.keyword.start.offset, fresh);
      var auditor = Auditor{ program, files, names, instance, block };
      auditor.inspect(&region, &graph);
    }
  }
  var starts = blocks.keys();
  starts.sort();
  var ordered = Vec[Block].new();
  for start in starts {
    var block = blocks.get(&start).unwrap();
    block.findings.sort();
    ordered.push(block);
  }
  Audit{ blocks: ordered }
}

fn extent(body: &Body, region: &Region) -> Span { region.keyword.to(body.exprs[region.body].span) }

fn describe(
  program: &Program,
  files: &Files,
  names: &Names,
  instance: &Instance,
  region: &Region,
) -> Block {
  var function = instance;
  while function.kind is InstanceKind.Closure(owner) { function = &program.instances[owner]; }
  Block{
    span: extent(&instance.body, region),
    kind: region.kind,
    is_direct: region.is_direct,
    function: function.short_name,
    is_public: function.traits.is_public,
    contract: contract_text(files, instance),
    reason: if let Some(reason) = region.reason { Some(names.text(reason)) } else { None },
    operations: Vec[Str].new(),
    findings: Vec[Finding].new(),
  }
}

/// The clauses as written, on one line.
fn contract_text(files: &Files, instance: &Instance) -> Option[Str] {
  let clauses = instance.traits.clauses;
  if clauses == NO_SPAN { return None; }
  let before = files.text_of(Span{ start: instance.span.end, end: clauses.start });
  let keyword = if before.rfind("requires") > before.rfind("ensures") {
    "requires:"
  } else {
    "ensures:"
  };
  var parts = [keyword];
  for line in files.text_of(clauses).lines() { parts.push(line.trim()); }
  Some(parts.join(" "))
}

fn Auditor.find(&mut self, category: Category, span: Span) {
  let is_unguarded =
    category == Category.RawPointerArithmetic && !self.instance.traits.has_precondition;
  let level = if is_unguarded { Level.High } else { category.level() };
  let finding = Finding{ position: span.start, category: category, level: level };
  if !self.block.findings.contains(&finding) { self.block.findings.push(finding); }
}

fn Auditor.note(&mut self, operation: Str) {
  if !self.block.operations.contains(&operation) { self.block.operations.push(operation); }
}

/// True if `span` is in this block, and in none that is nested in it.
fn Auditor.owns(&self, span: Span) -> Bool {
  let body = &self.instance.body;
  if !self.block.span.contains(span) { return false; }
  for region in body.regions.items {
    let nested = extent(body, &region);
    if region.kind != RegionKind.CCall
      && nested != self.block.span
      && self.block.span.contains(nested)
      && nested.contains(span)
    {
      return false;
    }
  }
  true
}

fn Auditor.inspect(&mut self, region: &Region, graph: &Graph) {
  let body = &self.instance.body;
  let traits = &self.instance.traits;
  // One statement of the source may become several, or be the last value of a block.
  var statements = Set[UInt32].new();
  for expr in body.exprs.items {
    if !self.block.span.contains(expr.span) { continue; }
    if self.owns(expr.span) { self.inspect_node(region, &expr); }
    if expr.kind is ExprKind.Block(list, value) && self.files.text_of(expr.span).starts_with("{") {
      for statement in body.lists.slice(list) {
        statements.insert(body.exprs[statement].span.start.offset);
      }
      if value != NOTHING { statements.insert(body.exprs[value].span.start.offset); }
    }
  }
  for (category, span) in trails.follow(self.program, body, graph, self.block.span) {
    if category == Category.PointerLeavesBlock || self.owns(span) { self.find(category, span); }
  }
  if region.is_direct { self.find(Category.UnsafeDirect, region.keyword); }
  if self.block.is_public { self.find(Category.UnsafeInPublicApi, region.keyword); }
  if statements.len() > LARGE_BLOCK { self.find(Category.LargeUnsafeBlock, region.keyword); }
  if !traits.has_precondition && self.block.contract.unwrap_or("").contains("requires:") {
    self.find(Category.TrivialContract, region.keyword);
  }
  if self.block.reason.unwrap_or("").trim().is_empty() && !self.has_safety_comment() {
    self.find(Category.UnexplainedBlock, region.keyword);
  }
}

/// Looks in the comments just above the block, on its first line and at its start.
fn Auditor.has_safety_comment(&self) -> Bool {
  let location = self.files.locate(self.block.span.start);
  let last = self.files.locate(self.block.span.end).line;
  let file = &self.files[location.file];
  var first = location.line;
  while first > 1 && file.line_text(first - 1).trim().starts_with("//") { first -= 1; }
  var end = location.line + 1;
  while end <= last && file.line_text(end).trim().starts_with("//") { end += 1; }
  for line in first..end {
    if file.line_text(line).split_once("//") is Some((_, comment)) && comment.contains("SAFETY:") {
      return true;
    }
  }
  false
}

fn Auditor.is_pointer(&self, type_id: TypeId) -> Bool {
  self.program.types.kind(type_id) is Type.Pointer(_, _)
}

fn Auditor.inspect_node(&mut self, region: &Region, expr: &Expr) {
  let body = &self.instance.body;
  let span = expr.span;
  match expr.kind {
    ExprKind.CallC(function, _) => {
      self.note("calls C function `" + self.names.text(self.program.externs[function].name) + "`");
      if !self.instance.traits.has_contract { self.find(Category.ExternCallWithoutContract, span); }
      if region.may_retry && !region.is_direct { self.find(Category.ReplayedOnRetry, span); }
    }
    ExprKind.Assembly(_) => {
      self.note("runs assembly");
      self.find(Category.InlineAssembly, span);
    }
    ExprKind.Deref(pointer) if self.is_pointer(body.exprs[pointer].type_id) => self.access(span),
    ExprKind.Binary(BinaryOperator.Add | BinaryOperator.Subtract, _, _)
      if self.is_pointer(expr.type_id) => {
      self.note("offsets a pointer");
      self.find(Category.RawPointerArithmetic, span);
    }
    ExprKind.Convert(operand) | ExprKind.AddressOf(operand) if self.is_pointer(expr.type_id) => {
      let source = body.exprs[operand].type_id;
      if expr.kind is ExprKind.AddressOf(_) {
        self.note("takes an address");
        self.inspect_cast(source, expr);
      } elif source.is_integer() {
        self.note("makes a pointer of an integer");
        self.find(Category.IntegerToPointer, span);
      } else {
        self.note("casts to a pointer");
        self.inspect_cast(self.program.types.target(source).unwrap_or(source), expr);
      }
    }
    // The checker folds the cast of a literal.
    ExprKind.Integer(_) if self.is_pointer(expr.type_id) && self.files.text_of(span) != "null" => {
      self.note("makes a pointer of an integer");
      self.find(Category.IntegerToPointer, span);
    }
    ExprKind.Intrinsic(intrinsic, _) => self.inspect_intrinsic(intrinsic, span),
    _ => {}
  }
}

fn Auditor.access(&mut self, span: Span) {
  self.note("reads or writes through a raw pointer");
  self.find(Category.RawPointerDeref, span);
}

fn Auditor.inspect_cast(&mut self, from: TypeId, cast: &Expr) {
  let to = self.program.types.target(cast.type_id).unwrap();
  if from != to && !is_bytes(from) && !is_bytes(to) { self.find(Category.TypePunning, cast.span); }
}

fn is_bytes(pointee: TypeId) -> Bool { pointee == UINT8 || pointee == INT8 || pointee == UNIT }

fn Auditor.inspect_intrinsic(&mut self, intrinsic: Intrinsic, span: Span) {
  match intrinsic {
    Intrinsic.PointerRead | Intrinsic.PointerWrite | Intrinsic.ByteCopy | Intrinsic.ByteMove
    | Intrinsic.ByteSet => self.access(span),
    Intrinsic.Allocate | Intrinsic.AllocateZeroed | Intrinsic.Free | Intrinsic.Reallocate
    | Intrinsic.Resize => self.note("manages memory by hand"),
    Intrinsic.SystemCall => {
      self.note("makes a system call");
      self.find(Category.SystemCall, span);
    }
    _ => {}
  }
}
