// Where checking starts, and what is put together once it ends: `main`, the runtime's hooks, and
// the diagnostics.
module selfhost.check.roots

use selfhost.check.options.Product;
use selfhost.check.vocabulary.*;
use selfhost.source.diagnostic.has_errors;
use selfhost.types.hooks.Need;
use selfhost.types.hooks.all_hooks;

fn Checker.is_checked_unreached(&self, home: Home) -> Bool {
  self.options.checks_library || self.files[self.trees[home.unit].file].origin != Origin.Library
}

/// Queues all of the user's code that is not generic, whether or not anything uses it.
pub fn Checker.request_roots(&mut self) {
  for site in self.impls.clone() {
    if self.is_checked_unreached(site.home) { self.check_impl(site); }
  }
  for data in self.declarations.ids() {
    if self.is_checked_unreached(self.declarations[data].site.home) { self.check_data(data); }
  }
  for alias in self.aliases.ids() {
    if self.is_checked_unreached(self.aliases[alias].site.home) { self.alias_target(alias); }
  }
  for function in self.functions.ids() {
    if self.functions[function].source is Source.Declared(site)
      && self.is_checked_unreached(site.home)
    {
      self.request_root(function);
    }
  }
  for variable in self.variables.ids() {
    if self.is_checked_unreached(self.variables[variable].site.home) {
      self.check_variable(variable);
    }
  }
  self.find_main();
  self.need(Need.Always);
  if self.main.is_some() || self.options.product == Product.Tests {
    self.entry = self.request_root_hook("entry");
  }
}

fn Checker.check_data(&mut self, data: DataId) {
  self.variants_of(data);
  if !self.declarations[data].generics.is_empty() { return; }
  let type_id = self.types.instance(data, Slice[TypeId].empty());
  if self.types.data[data].has_invariant
    && self.request_method(self.supplied(Supplied.Invariant(UNIT)), type_id) is Some(test)
  {
    self.roots.push(test);
  }
}

pub fn Checker.request_root(&mut self, function: FunctionId) {
  let signature = self.signature(function);
  if self.functions[function].origin != Origin.Library { self.check_distinct(function); }
  let traits = self.functions[function].traits;
  let has_receiver = self.functions[function].receiver != Receiver.Absent;
  if (traits.is_test && (has_receiver || !signature.parameters.is_empty()))
    || ((traits.is_test || traits.is_exported) && !signature.generics.is_empty())
  {
    self.complain(
      self.functions[function].span,
      "a test has no parameters, and neither it nor an `extern \"C\" fn` can be generic",
    );
  } elif signature.generics.is_empty() && !self.functions[function].is_imported {
    if traits.is_exported { self.check_c_signature(function); }
    let instance = self.request(function, Run[TypeId].empty(), false, NO_SPAN);
    self.roots.push(instance);
  }
}

fn Checker.request_root_hook(&mut self, name: Str) -> Option[InstanceId] {
  let instance = self.request(self.hook_named(name)?, Run[TypeId].empty(), false, NO_SPAN);
  self.roots.push(instance);
  Some(instance)
}

/// Asks for the hooks behind the features that the program has turned out to use.
pub fn Checker.request_hooks(&mut self) {
  for hook in all_hooks() {
    if self.hooks[hook as Int].is_none() && self.needs.contains(&hook.need()) {
      self.hooks[hook as Int] = self.request_root_hook(hook.name());
    }
  }
}

/// The entry file's `main`, or failing that the only one, which may be in an inline module.
fn Checker.find_main(&mut self) {
  if self.options.product == Product.Tests { return; }
  for function in self.functions.ids() {
    let candidate = &self.functions[function];
    if candidate.name != self.words.main
      || candidate.owner != Owner.Free
      || candidate.origin == Origin.Library
      || candidate.is_imported
    {
      continue;
    }
    if self.main.is_none() || self.site_of(function).home.module_id == self.entry_module {
      self.main = Some(function);
    }
  }
  match self.main {
    Some(main) => self.check_main(main),
    None if self.options.product != Product.Library && !self.trees[0].is_damaged => {
      let start = self.files[self.trees[0].file].start;
      let error =
        Diagnostic.error(Code.T001, Span{ start, end: start }, "the program has no `main`");
      self.report(error.help("add `fn main() { … }`, or use `xiom check` for a library"));
    }
    None => {}
  }
}

fn Checker.check_main(&mut self, main: FunctionId) {
  let signature = self.signature(main);
  let result = signature.result;
  let is_status = result == UNIT
    || result == NEVER
    || result == ERROR
    || result.is_integer()
    || self.types.data_of(result) == Some(self.known.outcome);
  if !signature.parameters.is_empty()
    || !signature.generics.is_empty()
    || !is_status
    || signature.hides_result
  {
    let message = "`main` takes no parameters, and returns nothing, an integer or a `Result`";
    self.report(
      Diagnostic.error(Code.T001, self.functions[main].span, message)
        .help("`env.args()` gives the arguments"),
    );
    self.main = None;
  }
}

pub fn Checker.main_instance(&mut self) -> Option[InstanceId] {
  Some(self.request(self.main?, Run[TypeId].empty(), false, NO_SPAN))
}

/// `@call_main()`.
pub fn Checker.call_main(&mut self, span: Span) -> ExprId {
  if self.options.product == Product.Tests { return self.call_selected_test(span); }
  if self.main is Some(main) { self.exit_status(main, span) } else { self.integer(0, INT, span) }
}

fn Checker.exit_status(&mut self, function: FunctionId, span: Span) -> ExprId {
  let outcome =
    self.call(Callee.of(function), None, Slice[Argument].empty(), Wanted.Anything, span);
  let type_id = self.type_of(outcome);
  if type_id.is_integer() { return self.cast(outcome, INT); }
  // A test may also answer with a `Bool`, or with the library's `TestResult`.
  let passed = if type_id == BOOL {
    Some(outcome)
  } else {
    self.find_field(outcome, self.names.intern("passed"), span)
  };
  if passed is Some(verdict) { return self.cast(self.negation(self.coerce(verdict, BOOL)), INT); }
  if self.types.data_of(type_id) != Some(self.known.outcome) {
    return self.block([outcome], self.integer(0, INT, span), span);
  }
  // An error with no `to_str` is printed as deriving would print it.
  let (success, values) = self.bind_variant(type_id, OK, span);
  let (failure, errors) = self.bind_variant(type_id, ERR, span);
  let status = if self.type_of(values[0]).is_integer() {
    self.cast(values[0], INT)
  } else {
    self.integer(0, INT, span)
  };
  let printable = self.types.instance(self.known.outcome, [INT, self.known.text]);
  let failed = self.call_hook(
    "result_status",
    [self.construct(printable, ERR, [self.derived_text(errors[0])], span)],
    span,
  );
  self.select(outcome, [(success, status), (failure, failed)], INT)
}

/// Runs the test whose position among the program's is the one that the runtime was given.
fn Checker.call_selected_test(&mut self, span: Span) -> ExprId {
  var cases = Vec[(PatternId, ExprId)].new();
  for function in self.functions.ids() {
    if !self.functions[function].traits.is_test
      || self.functions[function].origin == Origin.Library
    {
      continue;
    }
    self.tests.push(self.request(function, Run[TypeId].empty(), false, NO_SPAN));
    cases.push((
      self.pattern(PatternKind.Integer(cases.len()), INT, span),
      self.exit_status(function, span),
    ));
  }
  cases.push((
    self.pattern(PatternKind.Wildcard, INT, span),
    self.panic_with(self.text("there is no such test", span), span),
  ));
  self.select(self.call_hook("selected_test", Slice[ExprId].empty(), span), &cases, INT)
}

pub fn Checker.reachable(&self, starts: Slice[InstanceId]) -> Set[InstanceId] {
  var reached = Set[InstanceId].new();
  var waiting = starts.to_vec();
  while waiting.pop() is Some(instance) {
    if reached.insert(instance) { waiting.extend(&self.instances[instance].body.callees); }
  }
  reached
}

/// An instance that only an abandoned attempt asked for is not part of the program, nor are its
/// errors.
pub fn Checker.gather_diagnostics(&mut self) {
  if !self.has_reports { return; }
  var failed: Option[InstanceId] = None;
  for instance in self.reachable(&self.roots) {
    if self.instances[instance].has_errors { failed = Some(instance); }
    for diagnostic in self.jobs[instance].diagnostics.clone() {
      self.diagnostics.push(self.in_instance(diagnostic, instance));
    }
  }
  var has_syntax_errors = false;
  for tree in self.trees.of_files { has_syntax_errors = has_syntax_errors || tree.is_damaged; }
  if failed is Some(instance) && !has_errors(&self.diagnostics) && !has_syntax_errors {
    panic("`" + self.instances[instance].name + "` could not be checked, and no error says why");
  }
}
