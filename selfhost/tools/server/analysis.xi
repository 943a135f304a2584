// What the compiler's own front end finds in an open file and its project, and the questions that
// an editor asks of that.
module selfhost.tools.server.analysis

use selfhost.check.options.Product;
use selfhost.check.uses.Use;
use selfhost.check.uses.UseKind;
use selfhost.driver.front;
use selfhost.driver.session.Session;
use selfhost.flow.analyser.Analyser;
use selfhost.flow.summaries.summarise;
use selfhost.safety.checks;
use selfhost.safety.ownership;
use selfhost.source.files.File;
use selfhost.source.span.NO_SPAN;
use selfhost.source.span.Position;
use selfhost.source.span.Span;
use selfhost.syntax.outline;
use selfhost.syntax.tree.Item;
use selfhost.syntax.tree.ItemKind;
use selfhost.syntax.tree.Tree;
use xiom.io;
use xiom.path;

/// The open file's tree is the session's first.
pub type Analysis = { session: Session; }

/// `texts` has every open file, by real path.
pub fn analyse(template: &Session, file: Str, texts: &Map[Str, Str]) -> Analysis {
  var session = template.fresh();
  session.overrides = texts.clone();
  let is_script = texts.get_or(&file, "").starts_with("#!");
  var job = session.plan_job([file], if is_script { Product.Script } else { Product.Library });
  // The rest of the project may hold methods that this file calls, and uses of what it declares.
  if let Some(project) = job.project {
    let modules = project.modules();
    if modules.contains(&file) { job.sources.extend(&modules); }
  }
  var loader = session.load_sources(&job);
  if session.trees.is_empty() { return Analysis{ session }; }
  if job.project.is_none() && enclosing_program(&session, file) is Some(entry) {
    loader.load_named(&mut session, entry, false);
  }
  session.load_imports(&mut loader);
  let syntax_errors = session.diagnostics.clone();
  var checked = session.check(&mut loader, job.product);
  if !syntax_errors.is_empty() {
    // Whatever else was found may be an echo of those.
    session.diagnostics = syntax_errors;
  } elif let Some(program) = checked {
    let summaries = summarise(&mut program);
    checks.check_program(&program, &summaries, &session.names, &mut session.diagnostics);
    // Only this file's diagnostics are shown, so only its bodies are worth the time.
    var flow = Analyser.new(&program, &summaries);
    for id in program.instances.ids() {
      if session.files.file_at(program.instances[id].span.start) != session.trees[0].file {
        continue;
      }
      flow.analyse(id);
      ownership.report(&flow, &session.names, &mut session.diagnostics);
    }
  }
  Analysis{ session }
}

/// With no manifest, `app/parts/x.xi` with the header `app.parts.x` belongs to `app/main.xi`.
fn enclosing_program(session: &Session, file: Str) -> Option[Str] {
  let header = session.names.dotted(&session.trees[0].module_path);
  let root = file.strip_suffix(header.replace(".", path.path_separator()) + ".xi")?;
  let entry = path.join(root + header.split_once(".")?.0, "main.xi");
  if io.is_file(entry) { Some(entry) } else { None }
}

pub fn Analysis.tree(&self) -> &Tree { &self.session.trees[0] }

pub fn Analysis.file(&self) -> &File { &self.session.files[self.session.trees[0].file] }

pub fn Analysis.file_of(&self, span: Span) -> &File {
  &self.session.files[self.session.files.file_at(span.start)]
}

pub fn Analysis.real_path(&self, file: &File) -> Str {
  let place = if file.origin.is_trusted() {
    self.session.toolchain.file(file.path)
  } else {
    file.path
  };
  io.real_path(place).unwrap_or(place)
}

pub fn holds(span: Span, position: Position) -> Bool {
  span.start.offset <= position.offset && position.offset <= span.end.offset
}

/// The name at `position`, whether that is a use or a declaration.
pub fn Analysis.name_at(&self, position: Position) -> Option[Use] {
  for found in self.session.uses {
    if found.kind == UseKind.Name && holds(found.span, position) { return Some(found); }
  }
  let tree = self.tree();
  var declared = Vec[Span].new();
  for item in tree.items.items {
    if !(item.kind is ItemKind.Use(_, _)) { declared.push(item.name.span); }
  }
  for field in tree.fields.items { declared.push(field.name.span); }
  for variant in tree.variants.items { declared.push(variant.name.span); }
  for span in declared {
    if holds(span, position) {
      return Some(Use{ kind: UseKind.Name, span, definition: span, text: "" });
    }
  }
  None
}

/// In source order.
pub fn Analysis.references(&self, definition: Span, includes_declaration: Bool) -> Vec[Span] {
  var spans = if includes_declaration { [definition] } else { Vec[Span].new() };
  for found in self.session.uses {
    if found.definition == definition && found.span != definition { spans.push(found.span); }
  }
  spans.sort();
  spans.dedup();
  spans
}

/// The declaration of a name, as code, and its comment.
pub fn Analysis.describe(&self, name: &Use) -> (Str, Str) {
  let written = self.session.files.text_of(name.span);
  let typed = if name.text.is_empty() { written } else { written + ": " + name.text };
  if name.definition == NO_SPAN { return (typed, ""); }
  let id = self.session.files.file_at(name.definition.start);
  let file = &self.session.files[id];
  for tree in self.session.trees {
    if tree.file != id { continue; }
    for item in tree.items.items {
      if item.name.span == name.definition {
        return (self.heading(&tree, &item), file.comment_above(item.span.start));
      }
    }
    for field in tree.fields.items {
      if field.name.span == name.definition {
        let declared = tree.field_text(&field, file);
        return (
          if name.text.is_empty() { declared } else { typed },
          file.comment_above(name.definition.start),
        );
      }
    }
    for variant in tree.variants.items {
      if variant.name.span == name.definition {
        return (tree.variant_text(&variant, file), file.comment_above(name.definition.start));
      }
    }
  }
  (typed, "")
}

pub fn Analysis.heading(&self, tree: &Tree, item: &Item) -> Str {
  tree.heading(item, &self.session.files[tree.file], self.session.names.text(item.name.name))
}
