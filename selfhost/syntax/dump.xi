// Shows tokens and trees, for `--dump-tokens`, `--dump-ast` and `--dump-contracts`.
//
// A tree is one node a line, with its children indented. Types and patterns are shown as written:
//
//   fn double(n: Int) -> Int
//     block
//       binary *
//         name n
//         literal 2
module selfhost.syntax.dump

use selfhost.source.files.Files;
use selfhost.source.json.quote;
use selfhost.source.names.Name;
use selfhost.source.names.Names;
use selfhost.source.span.Span;
use selfhost.support.pool.Run;
use selfhost.syntax.token.Token;
use selfhost.syntax.token.TokenKind;
use selfhost.syntax.tree;
use selfhost.syntax.tree.ExprId;
use selfhost.syntax.tree.ExprKind;
use selfhost.syntax.tree.ItemId;
use selfhost.syntax.tree.ItemKind;
use selfhost.syntax.tree.StatementKind;
use selfhost.syntax.tree.Tree;

/// Indentation stops growing here, so that a long chain takes linear space.
const DEEPEST_INDENT: Int = 128;

pub fn dump_tokens(tokens: Slice[Token], files: &Files) -> Str {
  var text = "";
  for token in tokens {
    let location = files.locate(token.span.start);
    let class = if token.kind <= TokenKind.Character {
      token.kind.spelling()
    } elif token.kind.is_reserved() {
      "keyword"
    } else {
      "symbol"
    };
    text += location.line.to_str() + ":" + location.column.to_str() + " " + class + " ";
    text += files.text_of(token.span).replace("\n", "\\n") + "\n";
  }
  text
}

pub fn dump_contracts(syntax: &Tree, files: &Files, names: &Names) -> Str {
  var dumper = Dumper{ tree: syntax, files, names, depth: 0, text: "" };
  dumper.contracts(syntax.top_level);
  dumper.text
}

pub fn dump_tree(syntax: &Tree, files: &Files, names: &Names) -> Str {
  var dumper = Dumper{ tree: syntax, files, names, depth: 0, text: "" };
  dumper.open("module " + names.dotted(&syntax.module_path));
  dumper.items(syntax.top_level);
  dumper.text
}

type Dumper = { tree: &Tree; files: &Files; names: &Names; depth: Int; text: Str; }

fn Dumper.line(&mut self, text: Str) {
  self.text += "  ".repeat(self.depth.min(DEEPEST_INDENT)) + text + "\n";
}

fn Dumper.open(&mut self, text: Str) {
  self.line(text);
  self.depth += 1;
}

fn Dumper.written(&self, span: Span) -> Str {
  self.files.text_of(span).split_whitespace().join(" ")
}

fn Dumper.type_text(&self, id: tree.TypeExprId) -> Str { self.written(self.tree.types[id].span) }

fn Dumper.pattern_text(&self, id: tree.PatternId) -> Str {
  self.written(self.tree.patterns[id].span)
}

fn Dumper.annotation(&self, annotation: Option[tree.TypeExprId]) -> Str {
  match annotation {
    Some(id) => ": " + self.type_text(id),
    None => "",
  }
}

fn Dumper.label(&self, label: Option[Name]) -> Str {
  match label {
    Some(name) => " @" + self.names.text(name),
    None => "",
  }
}

fn Dumper.contracts(&mut self, items: Run[ItemId]) {
  for position in 0..items.len() {
    let item = self.tree.items[self.tree.item_lists.at(items, position)];
    match item.kind {
      ItemKind.Function(function) if !function.clauses.is_empty() => {
        self.contract(self.written(function.signature_span), item.name.span, function.clauses);
      }
      ItemKind.Struct(record) => {
        self.contract("type " + self.names.text(item.name.name), item.name.span, record.invariants);
      }
      ItemKind.Module(members) | ItemKind.Impl(_, _, members) => self.contracts(members),
      ItemKind.Interface(definition) => self.contracts(definition.methods),
      _ => {}
    }
  }
}

fn Dumper.contract(&mut self, title: Str, place: Span, clauses: Run[tree.Clause]) {
  if clauses.is_empty() { return; }
  self.line(self.files.describe(place.start) + ": " + title);
  for position in 0..clauses.len() {
    let clause = self.tree.clauses.at(clauses, position);
    self.line("  " + clause.kind.word() + ": " + self.written(clause.span));
  }
}

fn Dumper.items(&mut self, items: Run[ItemId]) {
  for position in 0..items.len() { self.item(self.tree.item_lists.at(items, position)); }
}

fn Dumper.item(&mut self, id: ItemId) {
  let item = self.tree.items[id];
  for position in 0..item.attributes.len() {
    self.line(self.written(self.tree.attributes.at(item.attributes, position).span));
  }
  let name = self.names.text(item.name.name);
  let prefix = if item.is_public { "pub " } else { "" };
  match item.kind {
    ItemKind.Use(_, _) | ItemKind.ExternGlobal(_) | ItemKind.Alias(_, _) | ItemKind.Error => {
      self.open(self.written(item.span));
    }
    ItemKind.Module(members) => {
      self.open(prefix + "module " + name);
      self.items(members);
    }
    ItemKind.Function(function) => {
      let linkage = if function.linkage == tree.Linkage.Xiom { "" } else { "extern " };
      self.open(prefix + linkage + self.written(function.signature_span));
      self.clauses(function.clauses);
      self.optional(function.body);
    }
    ItemKind.Struct(record) => {
      self.open(prefix + "struct " + name);
      self.fields(record.fields);
      self.clauses(record.invariants);
    }
    ItemKind.Enum(enumeration) => {
      self.open(prefix + "enum " + name);
      for position in 0..enumeration.variants.len() {
        let variant = self.tree.variants.at(enumeration.variants, position);
        self.open("variant " + self.names.text(variant.name.name));
        self.fields(variant.payload);
        self.depth -= 1;
      }
    }
    ItemKind.Interface(definition) => {
      self.open(prefix + "interface " + name);
      self.fields(definition.fields);
      self.items(definition.methods);
    }
    ItemKind.Impl(implemented, target, members) => {
      self.open("impl " + self.type_text(implemented) + self.annotation(target));
      self.items(members);
    }
    ItemKind.Constant(annotation, value) => {
      self.open(prefix + "const " + name + self.annotation(annotation));
      self.expr(value);
    }
    ItemKind.Global(annotation, value) => {
      self.open(prefix + "var " + name + self.annotation(annotation));
      self.optional(value);
    }
  }
  self.depth -= 1;
}

fn Dumper.fields(&mut self, fields: Run[tree.Field]) {
  for position in 0..fields.len() {
    let field = self.tree.fields.at(fields, position);
    self.line(
      "field " + self.names.text(field.name.name) + ": " + self.type_text(field.annotation),
    );
  }
}

fn Dumper.clauses(&mut self, clauses: Run[tree.Clause]) {
  for position in 0..clauses.len() {
    let clause = self.tree.clauses.at(clauses, position);
    self.node(clause.kind.word(), [clause.condition]);
  }
}

fn Dumper.statement(&mut self, id: tree.StatementId) {
  let kind = self.tree.statements[id].kind;
  match kind {
    StatementKind.Let(pattern, annotation, value, is_mutable) => {
      let keyword = if is_mutable { "var " } else { "let " };
      self.node(
        keyword + self.pattern_text(pattern) + self.annotation(annotation),
        &present(value),
      );
    }
    StatementKind.Item(item) => self.item(item),
    StatementKind.Expr(value) => self.node("statement", [value]),
    StatementKind.Defer(body) => self.node("defer", [body]),
  }
}

fn present(value: Option[ExprId]) -> Vec[ExprId] {
  match value {
    Some(id) => [id],
    None => Vec[ExprId].new(),
  }
}

fn Dumper.optional(&mut self, value: Option[ExprId]) {
  if let Some(id) = value { self.expr(id); }
}

fn Dumper.node(&mut self, title: Str, children: Slice[ExprId]) {
  self.open(title);
  for child in children { self.expr(child); }
  self.depth -= 1;
}

fn Dumper.list(&mut self, title: Str, first: Option[ExprId], rest: Run[ExprId]) {
  var children = present(first);
  children.extend(self.tree.expr_lists.slice(rest));
  self.node(title, &children);
}

fn Dumper.expr(&mut self, id: ExprId) {
  let expr = self.tree.exprs[id];
  match expr.kind {
    ExprKind.Error => self.line("error"),
    ExprKind.OpenBound => self.line("open"),
    ExprKind.String(text) => self.line("literal " + quote(self.names.text(text))),
    ExprKind.Integer(_) | ExprKind.Float(_, _) | ExprKind.Character(_) | ExprKind.Boolean(_) => {
      self.line("literal " + self.files.text_of(expr.span));
    }
    ExprKind.Name(name) => self.line("name " + self.names.text(name)),
    ExprKind.SelfValue => self.line("self"),
    ExprKind.Field(object, field) => self.node("field " + self.names.text(field.name), [object]),
    ExprKind.Call(callee, arguments) => self.list("call", Some(callee), arguments),
    ExprKind.Labelled(label, value) => self.node(self.names.text(label.name) + ":", [value]),
    ExprKind.Bracket(object, arguments) => self.list("bracket", Some(object), arguments),
    ExprKind.Type(written) => self.line("type " + self.type_text(written)),
    ExprKind.Intrinsic(name, arguments) => self.list("@" + self.names.text(name), None, arguments),
    ExprKind.Macro(_, arguments) =>
      self.list(self.written(expr.span).split("(")[0], None, arguments),
    ExprKind.Try(value) => self.node("try", [value]),
    ExprKind.Previous(value) => self.node("@pre", [value]),
    ExprKind.Unary(operator, operand) => self.node("unary " + operator.spelling(), [operand]),
    ExprKind.Binary(operator, left, right) =>
      self.node("binary " + operator.spelling(), [left, right]),
    ExprKind.Range(start, end, is_inclusive) => {
      self.node(if is_inclusive { "range ..=" } else { "range .." }, [start, end]);
    }
    ExprKind.Cast(value, target) => self.node("as " + self.type_text(target), [value]),
    ExprKind.Is(value, pattern) => self.node("is " + self.pattern_text(pattern), [value]),
    ExprKind.Tuple(elements) => self.list("tuple", None, elements),
    ExprKind.Array(elements) => self.list("array", None, elements),
    ExprKind.Repeat(element, count) => self.node("repeat", [element, count]),
    ExprKind.Await(value) => self.node("await", [value]),
    ExprKind.Comptime(value) => self.node("comptime", [value]),
    ExprKind.Confined(keyword, reason, body) => {
      var title = if keyword == tree.Confinement.Unsafe { "unsafe" } else { "checked" };
      if let Some(text) = reason { title += " " + quote(self.names.text(text)); }
      self.node(title, [body]);
    }
    ExprKind.Assign(place, value) => self.node("assign =", [place, value]),
    ExprKind.CompoundAssign(operator, place, value) => {
      self.node("assign " + operator.spelling() + "=", [place, value]);
    }
    ExprKind.Return(value) => self.node("return", &present(value)),
    ExprKind.Break(label) => self.line("break" + self.label(label)),
    ExprKind.Continue(label) => self.line("continue" + self.label(label)),
    ExprKind.Spawn(body) => self.node("spawn", [body]),
    ExprKind.Assembly(_) => self.line(self.written(expr.span)),
    ExprKind.Struct(literal) => self.struct_literal(self.tree.struct_literals[literal]),
    ExprKind.Closure(closure) => self.closure(self.tree.closures[closure]),
    ExprKind.Block(statements, value) => self.block(statements, value),
    ExprKind.If(branches, otherwise) => self.conditional(branches, otherwise),
    ExprKind.Match(scrutinee, arms) => self.choice(scrutinee, arms),
    ExprKind.Loop(repetition) => self.repetition(self.tree.loops[repetition]),
  }
}

fn Dumper.struct_literal(&mut self, literal: tree.StructLiteral) {
  self.open("struct");
  self.optional(literal.path);
  for position in 0..literal.fields.len() {
    let field = self.tree.field_values.at(literal.fields, position);
    self.node(self.names.text(field.name.name) + ":", [field.value]);
  }
  if let Some(base) = literal.base { self.node("base", [base]); }
  self.depth -= 1;
}

fn Dumper.closure(&mut self, closure: tree.Closure) {
  var parameters = Vec[Str].new();
  for parameter in self.tree.parameters.slice(closure.parameters) {
    parameters.push(self.names.text(parameter.name.name) + self.annotation(parameter.annotation));
  }
  self.node("closure(" + parameters.join(", ") + ")" + self.annotation(closure.result), [
    closure.body,
  ]);
}

fn Dumper.block(&mut self, statements: Run[tree.StatementId], value: Option[ExprId]) {
  self.open("block");
  for position in 0..statements.len() {
    self.statement(self.tree.statement_lists.at(statements, position));
  }
  self.optional(value);
  self.depth -= 1;
}

fn Dumper.conditional(&mut self, branches: Run[tree.Branch], otherwise: Option[ExprId]) {
  self.open("if");
  for position in 0..branches.len() {
    let branch = self.tree.branches.at(branches, position);
    self.node("branch", [branch.condition, branch.body]);
  }
  if let Some(body) = otherwise { self.node("else", [body]); }
  self.depth -= 1;
}

fn Dumper.choice(&mut self, scrutinee: ExprId, arms: Run[tree.Arm]) {
  self.open("match");
  self.expr(scrutinee);
  for position in 0..arms.len() {
    let arm = self.tree.arms.at(arms, position);
    self.open("arm " + self.pattern_text(arm.pattern));
    if let Some(guard) = arm.guard { self.node("guard", [guard]); }
    self.expr(arm.body);
    self.depth -= 1;
  }
  self.depth -= 1;
}

fn Dumper.repetition(&mut self, repetition: tree.Loop) {
  let label = self.label(repetition.label);
  match repetition.kind {
    tree.LoopKind.Forever => self.open("loop" + label),
    tree.LoopKind.While(condition, invariants) => {
      self.open("while" + label);
      self.expr(condition);
      self.clauses(invariants);
    }
    tree.LoopKind.For(pattern, source) => {
      self.open("for " + self.pattern_text(pattern) + label);
      self.expr(source);
    }
  }
  self.expr(repetition.body);
  self.depth -= 1;
}
