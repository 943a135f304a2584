// Reads an item's attributes, and refuses those that cannot apply to it.
module selfhost.check.items.attributes

use selfhost.check.program.Inlining;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;

/// What an attribute stands on.
pub enum Subject { Function, Data, Global, Other }

pub type Attributes = {
  direct: Bool;
  no_retry: Bool;
  test: Bool;
  consumes: Bool;
  allocator: Bool;
  lends: Bool;
  disposes: Bool;
  thread_local: Bool;
  inlining: Inlining;
}

type Rule = { subject: Subject; is_reserved: Bool; }

fn rule_for(name: Str) -> Option[Rule] {
  let (subject, is_reserved) = match name {
    "unsafe_direct" | "unsafe_no_retry" | "test" | "inline" | "cold" => (Subject.Function, false),
    "consumes" | "allocator" | "lends" | "disposes" => (Subject.Function, true),
    "thread_local" => (Subject.Global, true),
    "opaque" => (Subject.Data, false),
    "counted" | "owning" | "shared" | "view" | "wrapper" | "non_null" => (Subject.Data, true),
    "cell" | "synchronised" | "thread_bound" => (Subject.Data, true),
    _ => return None,
  };
  Some(Rule{ subject, is_reserved })
}

fn Subject.describe(&self) -> Str {
  match *self {
    Subject.Function => "a function",
    Subject.Data => "a struct or enum",
    _ => "a global variable",
  }
}

pub fn Checker.read_attributes(&mut self, item: &syntax.Item, subject: Subject) -> Attributes {
  var found = Attributes{
    direct: false,
    no_retry: false,
    test: false,
    consumes: false,
    allocator: false,
    lends: false,
    disposes: false,
    thread_local: false,
    inlining: Inlining.Automatic,
  };
  for attribute in self.tree.attributes.slice(item.attributes) {
    if !self.permits(item, attribute, subject) { continue; }
    match self.names.text(attribute.name.name) {
      "unsafe_direct" => {
        found.direct = true;
        self.check_direct(attribute.span);
      }
      "unsafe_no_retry" => found.no_retry = true,
      "test" => found.test = true,
      "consumes" => found.consumes = true,
      "allocator" => found.allocator = true,
      "lends" => found.lends = true,
      "disposes" => found.disposes = true,
      "thread_local" => found.thread_local = true,
      "inline" => found.inlining = Inlining.Always,
      "cold" => found.inlining = Inlining.Cold,
      _ => {}
    }
  }
  found
}

/// Sets the flags of a struct or enum from its attributes.
pub fn Checker.mark_data(&mut self, item: &syntax.Item, data: &mut Data) {
  for attribute in self.tree.attributes.slice(item.attributes) {
    if !self.permits(item, attribute, Subject.Data) { continue; }
    match self.names.text(attribute.name.name) {
      "opaque" => data.is_opaque = true,
      "counted" => data.is_counted = true,
      "owning" => data.is_owning = true,
      "shared" => data.is_shared = true,
      "view" => data.is_view = true,
      "wrapper" => data.is_wrapper = true,
      "non_null" => data.is_non_null = true,
      "cell" => data.is_cell = true,
      "synchronised" => data.is_synchronised = true,
      _ => data.is_thread_bound = true,
    }
  }
}

fn Checker.permits(
  &mut self,
  item: &syntax.Item,
  attribute: syntax.Attribute,
  subject: Subject,
) -> Bool {
  let name = self.names.text(attribute.name.name);
  let span = attribute.span;
  let problem = match rule_for(name) {
    None => {
      let message = "unknown attribute `" + name + "`";
      let advice = if name == "derive" {
        "write `derive[…]` after the type's `}`"
      } else {
        "it has no effect, so remove it"
      };
      self.warn(Code.UnknownAttribute, span, message, advice);
      return false;
    }
    Some(rule) if rule.subject != subject => "applies only to " + rule.subject.describe(),
    Some(rule) if rule.is_reserved && !self.origin().is_trusted() => "is reserved for the library",
    Some(rule)
      if !rule.is_reserved && item.kind is ItemKind.Function(function) && !function.has_body() =>
      "applies only to a function with a body",
    Some(_) if attribute.has_arguments => "takes no arguments",
    Some(_) => return true,
  };
  self.complain(span, "`#[" + name + "]` " + problem);
  false
}

fn Checker.check_direct(&mut self, span: Span) {
  if self.origin().is_trusted() { return; }
  if self.options.allows_direct {
    let message = "`#[unsafe_direct]` turns confinement off: a fault here ends the process";
    self.warn(Code.W100, span, message, "remove the attribute to have the blocks confined");
  } else {
    let message = "`#[unsafe_direct]` is for the toolchain's own code";
    let help = "remove it, or pass --enable-unsafe-direct to run the blocks unconfined";
    self.report(Diagnostic.error(Code.T008, span, message).help(help));
  }
}
