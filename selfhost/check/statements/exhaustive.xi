// Finds a value that no arm of a `match` covers.
//
// The arms are rows of a matrix, with one column to start with. The first column is split into
// its cases, such as an enum's variants; each case keeps the rows that allow it, with the column
// replaced by the case's fields. A case that is left with no rows is missing:
//
//   Some(true)      None: no rows                  so `None` is missing
//   Some(false)     Some: [true], [false], whole
module selfhost.check.statements.exhaustive

use selfhost.check.vocabulary.*;

/// A row's columns, last first, so that the first can be popped. `ANY` matches everything.
type Row = Vec[PatternId];

const ANY: PatternId = PatternId{ index: -1 };

/// The values from `low` to `high`. Unsigned 64-bit ones are biased, so that all order as `Int`s.
type Interval = { low: Int; high: Int; }

/// The codes that no `Char` has, and so need no arm.
const SURROGATES: Interval = Interval{ low: 0xD800, high: 0xDFFF };

pub fn Checker.check_exhaustive(&mut self, subject: ExprId, arms: Slice[Arm]) {
  let type_id = self.referent(self.type_of(subject));
  if self.is_damaged(type_id) || type_id == NEVER || self.variant_count(type_id) == 0 { return; }
  var patterns = Vec[PatternId].new();
  for arm in arms {
    if arm.guard == NOTHING { patterns.push(arm.pattern); }
  }
  if self.missing_case(&patterns) is Some(case) {
    let error = Diagnostic.error(
      Code.T001,
      self.span_of(subject),
      "this `match` does not cover `" + case + "`",
    );
    self.report(error.help("add an arm for it, or end with `_ => …`"));
  }
}

pub fn Checker.missing_case(&mut self, patterns: Slice[PatternId]) -> Option[Str] {
  var rows = Vec[Row].new();
  for pattern in patterns { rows.push([pattern]); }
  self.missing(&rows, 1)?.pop()
}

/// A value for each column, last first, that no row matches.
fn Checker.missing(&mut self, given: &Vec[Row], width: Int) -> Option[Vec[Str]] {
  if given.is_empty() { return Some(Vec[Str].filled(width, "_")); }
  var rows = Vec[Row].new();
  for row in given {
    if row.all(|pattern| self.is_total(pattern)) { return None; }
    self.expand(&row, &mut rows);
  }
  var column = ERROR;
  for row in rows {
    if row[width - 1] != ANY {
      column = self.shallow(self.frame.body.patterns[row[width - 1]].type_id);
    }
  }
  match self.types.kind(column) {
    Type.Data(_, _) | Type.Tuple(_) => self.missing_variant(&rows, width, column),
    Type.Bool | Type.Char | Type.Integer(_, _) => self.missing_integer(&rows, width, column),
    _ => self.missing_otherwise(&rows, width, "_"),
  }
}

fn Checker.is_total(&self, pattern: PatternId) -> Bool {
  pattern == ANY || match self.frame.body.patterns[pattern].kind {
    PatternKind.Wildcard | PatternKind.Bind(_) | PatternKind.BindBorrow(_) => true,
    _ => false,
  }
}

/// Adds `row` with its first column reduced to `ANY`, a variant or a range: one row for each
/// alternative, and none for a test whose outcome is unknown.
fn Checker.expand(&self, row: &Row, rows: &mut Vec[Row]) {
  let last = row.len() - 1;
  var heads = [row[last]];
  while heads.pop() is Some(head) {
    var reduced = head;
    if self.is_total(head) {
      reduced = ANY;
    } else {
      match self.frame.body.patterns[head].kind {
        PatternKind.Deref(inner) | PatternKind.Unbox(inner) | PatternKind.Through(_, _, inner) => {
          heads.push(inner);
          continue;
        }
        PatternKind.Either(alternatives) => {
          heads.extend(self.frame.body.pattern_lists.slice(alternatives));
          continue;
        }
        PatternKind.Test(_, _) => continue,
        _ => {}
      }
    }
    var copy = row.clone();
    copy[last] = reduced;
    rows.push(copy);
  }
}

fn without_first(row: &Row) -> Row { row.slice(0, row.len() - 1).to_vec() }

/// For a first column whose value, `case`, only `ANY` matches.
fn Checker.missing_otherwise(
  &mut self,
  rows: &Vec[Row],
  width: Int,
  case: Str,
) -> Option[Vec[Str]] {
  var rest = Vec[Row].new();
  for row in rows {
    if row[width - 1] == ANY { rest.push(without_first(&row)); }
  }
  var values = self.missing(&rest, width - 1)?;
  values.push(case);
  Some(values)
}

fn Checker.missing_variant(
  &mut self,
  rows: &Vec[Row],
  width: Int,
  column: TypeId,
) -> Option[Vec[Str]] {
  var groups = Vec[Vec[Row]].filled(self.variant_count(column), Vec[Row].new());
  var general = Vec[Row].new();
  for row in rows {
    var rest = without_first(&row);
    if row[width - 1] != ANY
      && self.frame.body.patterns[row[width - 1]].kind is PatternKind.Fields(variant, fields)
    {
      for back in 1..=fields.len() {
        rest.push(self.frame.body.pattern_lists.at(fields, fields.len() - back));
      }
      groups[variant].push(rest);
    } else {
      general.push(rest);
    }
  }
  for variant in 0..groups.len() {
    if !groups[variant].is_empty() { continue; }
    let blanks = Vec[Str].filled(self.fields_of(column, variant as Int32).len(), "_");
    return self.missing_otherwise(rows, width, self.spell_case(column, variant as Int32, &blanks));
  }
  for variant in 0..groups.len() {
    let arity = groups[variant][0].len() - (width - 1);
    for row in general {
      var padded = row.clone();
      padded.resize(width - 1 + arity, ANY);
      groups[variant].push(padded);
    }
    if self.missing(&groups[variant], width - 1 + arity) is Some(values) {
      var fields = values.split_off(width - 1);
      fields.reverse();
      values.push(self.spell_case(column, variant as Int32, &fields));
      return Some(values);
    }
  }
  None
}

fn Checker.spell_case(&mut self, column: TypeId, variant: Int32, fields: Slice[Str]) -> Str {
  let payload = "(" + fields.join(", ") + ")";
  if self.types.data_of(column) is Some(data) {
    var name = self.names.text(self.variant_name(data, variant));
    if self.types.data[data].is_enum && !self.is_option_or_result(column) {
      name = self.names.text(self.types.data[data].name) + "." + name;
    }
    if !self.types.data[data].is_enum && !self.is_tuple_struct(column) {
      var named = Vec[Str].new();
      for field in self.fields_of(column, 0) {
        named.push(self.names.text(field.name) + ": " + fields[named.len()]);
      }
      return name + "{ " + named.join(", ") + " }";
    }
    return if fields.is_empty() { name } else { name + payload };
  }
  payload
}

fn domain_of(column: TypeId) -> Interval {
  if column == BOOL { return Interval{ low: 0, high: 1 }; }
  if column == CHAR { return Interval{ low: 0, high: 0x10FFFF }; }
  if column.bits() == 64 { return Interval{ low: Int.min_value(), high: Int.max_value() }; }
  let low = if column.is_signed() { -(1 << (column.bits() - 1)) } else { 0 };
  Interval{ low, high: low + (1 << column.bits()) - 1 }
}

fn bias_of(column: TypeId) -> Int { if column == UINT { Int.min_value() } else { 0 } }

fn Checker.interval_of(&self, pattern: PatternId, column: TypeId) -> Interval {
  if pattern == ANY { return domain_of(column); }
  let bias = bias_of(column);
  match self.frame.body.patterns[pattern].kind {
    PatternKind.Integer(value) => Interval{ low: value + bias, high: value + bias },
    PatternKind.Range(low, high) => Interval{ low: low + bias, high: high + bias },
    _ => domain_of(column),
  }
}

fn Checker.missing_integer(
  &mut self,
  rows: &Vec[Row],
  width: Int,
  column: TypeId,
) -> Option[Vec[Str]] {
  let domain = domain_of(column);
  var intervals = Vec[Interval].new();
  for row in rows {
    if row[width - 1] != ANY { intervals.push(self.interval_of(row[width - 1], column)); }
  }
  if column == CHAR { intervals.push(SURROGATES); }
  intervals.sort();
  // Where the cases leave a gap, only the rows that match anything decide.
  var next = Some(domain.low);
  var starts = Vec[Int].new();
  for interval in intervals {
    starts.push(interval.low);
    if interval.high < domain.high { starts.push(interval.high + 1); }
    if next is Some(value) && interval.low <= value && interval.high >= value {
      next = if interval.high == domain.high { None } else { Some(interval.high + 1) };
    }
  }
  if next is Some(gap) {
    return self.missing_otherwise(
      rows,
      width,
      if gap == domain.low && column.is_signed() { "_" } else { spell_integer(gap, column) },
    );
  }
  starts.sort();
  starts.dedup();
  for start in starts {
    if width == 1 { break; }
    if column == CHAR && start == SURROGATES.low { continue; }
    var rest = Vec[Row].new();
    for row in rows {
      let interval = self.interval_of(row[width - 1], column);
      if interval.low <= start && start <= interval.high { rest.push(without_first(&row)); }
    }
    if self.missing(&rest, width - 1) is Some(values) {
      values.push(spell_integer(start, column));
      return Some(values);
    }
  }
  None
}

fn spell_integer(biased: Int, column: TypeId) -> Str {
  if column == BOOL { return (biased == 1).to_str(); }
  if column == CHAR { return "_"; }
  if column == UINT { ((biased - bias_of(column)) as UInt).to_str() } else { biased.to_str() }
}
