// The gates that keep pointers inside an `unsafe` block: T005 and T006.
module selfhost.safety.escapes

use selfhost.check.program.Program;
use selfhost.check.typed.Body;
use selfhost.check.typed.Region;
use selfhost.check.typed.RegionId;
use selfhost.check.typed.RegionKind;
use selfhost.flow.bindings.Forms;
use selfhost.flow.builder.build;
use selfhost.flow.facts.Facts;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.StatementId;
use selfhost.safety.pointers.Origins;
use selfhost.safety.pointers.Survey;
use selfhost.safety.pointers.Walk;
use selfhost.safety.pointers.find_part;
use selfhost.safety.requests.at_request;
use selfhost.source.diagnostic.Code;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.names.Names;
use selfhost.source.span.NO_SPAN;
use selfhost.source.span.Span;
use selfhost.support.table.Ids;
use selfhost.types.describe;
use selfhost.types.types.Type;

const CONVERSIONS: Str = "convert it first with `ffi.safe_ptr_from_raw`, `box_from_ptr`, "
  + "`vec_from_ptr_with_free` or `str_from_ptr_owned`";

pub fn check_escapes(
  program: &Program,
  facts: &Facts,
  names: &Names,
  diagnostics: &mut Vec[Diagnostic],
) {
  var survey = Survey.new(program, facts);
  var graph = Graph.new();
  for id in program.instances.ids() {
    let body = &program.instances[id].body;
    if !body.regions.items.any(|region| is_gated(&region)) { continue; }
    build(program, facts, id, &Forms.new(program, id), &mut graph);
    var walk = Walk.new(&graph);
    var reported = Set[UInt32].new();
    for statement in graph.statements.items {
      if statement.action is Action.Enter(region, first, fault) && is_gated(&body.regions[region]) {
        let start = graph.blocks[first].statements.start;
        walk.run(&mut survey, Ids[StatementId]{
          start: start,
          end: graph.blocks[fault].statements.start,
        });
        for diagnostic in escapes(program, names, body, region, &walk) {
          if reported.insert(diagnostic.span.start.offset) {
            diagnostics.push(at_request(program, id, diagnostic));
          }
        }
      }
    }
  }
}

fn is_gated(region: &Region) -> Bool { region.kind == RegionKind.Unsafe && !region.is_direct }

fn escapes(
  program: &Program,
  names: &Names,
  body: &Body,
  region: RegionId,
  walk: &Walk,
) -> Vec[Diagnostic] {
  var found = Vec[Diagnostic].new();
  for id in walk.statements {
    let statement = &walk.graph.statements[id];
    if statement.action is Action.Leave(left, _) && left == region && statement.place != NO_PLACE {
      let span = last_write(walk, statement.place).unwrap_or(body.regions[region].keyword);
      let problem = if statement.place == RESULT {
        dangling(walk.held_by(RESULT), span, "by `return`", true)
      } else {
        bad_value(program, names, walk, statement.place, span)
      };
      if let Some(diagnostic) = problem { found.push(diagnostic); }
    }
  }
  for store in walk.stores {
    let route = "by this store to something outside";
    if let Some(diagnostic) = dangling(store.origins, store.span, route, store.outlives_frame) {
      found.push(diagnostic);
    }
  }
  found
}

fn last_write(walk: &Walk, root: PlaceId) -> Option[Span] {
  var span: Option[Span] = None;
  for id in walk.statements {
    let statement = &walk.graph.statements[id];
    if statement.place == root && !(statement.action is Action.Leave(_, _)) {
      span = Some(statement.span);
    }
  }
  span
}

fn bad_value(
  program: &Program,
  names: &Names,
  walk: &Walk,
  value: PlaceId,
  span: Span,
) -> Option[Diagnostic] {
  let types = &program.types;
  let whole = walk.graph.type_of(value);
  let part = find_part(program, whole, |part| match types.kind(part) {
    Type.Pointer(_, _) | Type.Borrow(_, _) | Type.Function(_, _) | Type.Closure(_) => true,
    Type.Data(data, _) => types.data[data].is_view,
    _ => false,
  })?;
  let origins = walk.held_by(value);
  if origins.foreign != NO_SPAN { return dangling(origins, span, "as its value", true); }
  let what = match types.kind(part) {
    Type.Pointer(_, _) => "a raw pointer",
    Type.Function(_, _) | Type.Closure(_) => "a function",
    _ => "a borrow",
  };
  let verb = if part == whole { "be " } else { "hold " };
  Some(
    Diagnostic.error(Code.T005, span, "the value of an `unsafe` block cannot " + verb + what)
      .label(span, "this is `" + types.describe(whole, names) + "`")
      .help("finish with it inside the block, and give out an owned value"),
  )
}

/// The error, if a pointer with these origins must not leave by `route`.
fn dangling(origins: Origins, span: Span, route: Str, outlives_frame: Bool) -> Option[Diagnostic] {
  if origins.foreign != NO_SPAN {
    let error = Diagnostic.error(
      Code.T006,
      span,
      "a pointer from C leaves the `unsafe` block " + route + ", with no owner",
    );
    return Some(with_origin(error, origins.foreign, "C returns it here").help(CONVERSIONS));
  }
  let (origin, memory, caption) = if origins.arena != NO_SPAN {
    (origins.arena, "into the block's arena", "this memory is discarded when the block ends")
  } elif origins.inner != NO_SPAN {
    (origins.inner, "to a local of the block", "this ends with the block")
  } elif origins.frame != NO_SPAN && outlives_frame {
    (origins.frame, "to a local of the function", "this ends with the function")
  } else {
    return None;
  };
  let error = Diagnostic.error(
    Code.T005,
    span,
    "a pointer " + memory + " leaves the `unsafe` block " + route,
  );
  Some(
    with_origin(error, origin, caption)
      .help("copy what it points at into an owned value, such as a `Vec` or a `Str`"),
  )
}

fn with_origin(error: Diagnostic, origin: Span, caption: Str) -> Diagnostic {
  if origin == error.span {
    error.label(origin, caption)
  } else {
    error.label(error.span, "it leaves here").label(origin, caption)
  }
}
