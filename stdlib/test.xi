// Checks that give a result and never stop the program, and reports of them.
module xiom.test

use xiom.iter;
use xiom.time.Instant;

/// How one check went.
pub type TestResult = {
  passed: Bool;
  name: Str;
  message: Str;
  contract_failures: Vec[ContractFailure];
  duration_ms: Int;
}

/// A clause that did not hold.
pub type ContractFailure = { clause: Str; expression: Str; values: Str; location: Str; }

/// Passes if `condition` holds.
pub fn assert(condition: Bool, name: Str) -> TestResult
  ensures: result.passed == condition
{
  TestResult{ passed: condition, name: name, message: "", contract_failures: [], duration_ms: 0 }
}

/// Passes unless `condition` holds.
pub fn assert_false(condition: Bool, name: Str) -> TestResult
  ensures: result.passed != condition && result.name == name
{
  assert(!condition, name)
}

/// Passes if the two are equal.
pub fn assert_eq[T](expected: T, actual: T, name: Str) -> TestResult
  ensures: result.name == name
{
  assert(expected == actual, name)
}

/// Passes if the two differ.
pub fn assert_ne[T](expected: T, actual: T, name: Str) -> TestResult
  ensures: result.name == name
{
  assert(expected != actual, name)
}

/// Passes if `left` is less.
pub fn assert_lt[T](left: T, right: T, name: Str) -> TestResult
  ensures: result.name == name
{
  assert(left < right, name)
}

/// Passes if `left` is greater.
pub fn assert_gt[T](left: T, right: T, name: Str) -> TestResult
  ensures: result.name == name
{
  assert(left > right, name)
}

/// Passes if `part` occurs in `text`.
pub fn assert_contains(text: Str, part: Str, name: Str) -> TestResult
  ensures: result.name == name && (result.passed => part.len() <= text.len())
{
  assert(text.contains(part), name)
}

/// Passes on a success.
pub fn assert_ok[T, E](outcome: Result[T, E], name: Str) -> TestResult
  ensures: result.passed != outcome.is_err()@pre && result.name == name
{
  assert(outcome.is_ok(), name)
}

/// Passes on a failure.
pub fn assert_err[T, E](outcome: Result[T, E], name: Str) -> TestResult
  ensures: result.passed != outcome.is_ok()@pre && result.name == name
{
  assert(outcome.is_err(), name)
}

/// Passes if there is a value.
pub fn assert_some[T](option: Option[T], name: Str) -> TestResult
  ensures: result.passed != option.is_none()@pre && result.name == name
{
  assert(option.is_some(), name)
}

/// Passes if there is no value.
pub fn assert_none[T](option: Option[T], name: Str) -> TestResult
  ensures: result.passed != option.is_some()@pre && result.name == name
{
  assert(option.is_none(), name)
}

/// Passes if `value` passes `test`.
pub fn assert_contract[T](value: T, test: impl fn(&T) -> Bool, name: Str) -> TestResult
  ensures: result.name == name
{
  assert(test(&value), name)
}

/// Passes if `value` is from `low` to `high`, both included.
pub fn assert_in_range(value: Int, low: Int, high: Int, name: Str) -> TestResult
  ensures: result.name == name && (result.passed => low <= high)
{
  assert(low <= value && value <= high, name)
}

/// Passes if the two are equal.
pub fn assert_eq_int(left: Int, right: Int, name: Str) -> TestResult
  ensures: result.passed == (left == right) && result.name == name
{
  assert(left == right, name)
}

/// Passes if the two differ.
pub fn assert_ne_int(left: Int, right: Int, name: Str) -> TestResult
  ensures: result.passed == (left != right) && result.name == name
{
  assert(left != right, name)
}

/// Passes if `left` is greater.
pub fn assert_gt_int(left: Int, right: Int, name: Str) -> TestResult
  ensures: result.passed == (left > right) && result.name == name
{
  assert(left > right, name)
}

/// Passes if `left` is less.
pub fn assert_lt_int(left: Int, right: Int, name: Str) -> TestResult
  ensures: result.passed == (left < right) && result.name == name
{
  assert(left < right, name)
}

/// Passes unless `left` is less.
pub fn assert_ge_int(left: Int, right: Int, name: Str) -> TestResult
  ensures: result.passed == (left >= right) && result.name == name
{
  assert(left >= right, name)
}

/// Passes unless `left` is greater.
pub fn assert_le_int(left: Int, right: Int, name: Str) -> TestResult
  ensures: result.passed == (left <= right) && result.name == name
{
  assert(left <= right, name)
}

/// Runs `work` once, and passes with the time that it took.
pub fn bench(name: Str, work: impl fn()) -> TestResult
  ensures: result.passed && result.duration_ms >= 0
{
  let start = Instant.now();
  work();
  TestResult{ duration_ms: start.elapsed().as_millis(), ..assert(true, name) }
}

/// Runs one test. 1 if it fails, and otherwise 0.
pub fn run(test: impl fn() -> TestResult) -> Int
  ensures: result is 0 | 1
{
  !test().passed as Int
}

/// Runs every test, and gives the number that fail.
pub fn run_all(tests: Slice[fn() -> TestResult]) -> Int
  ensures: result >= 0 && result <= tests.len()
{
  run_filtered(tests, "")
}

/// Runs every test, and gives the number that fail and whose name contains `filter`.
pub fn run_filtered(tests: Slice[fn() -> TestResult], filter: Str) -> Int
  ensures: result >= 0 && result <= tests.len()
{
  tests.iter()
    .map(|test| test())
    .filter(|outcome| !outcome.passed && outcome.name.contains(filter))
    .count()
}

/// How many passed.
pub fn test_pass_count(results: Slice[TestResult]) -> Int
  ensures: result >= 0 && result <= results.len()
{
  results.iter().filter(|outcome| outcome.passed).count()
}

/// How many failed.
pub fn test_fail_count(results: Slice[TestResult]) -> Int
  ensures: result >= 0 && result <= results.len()
{
  results.len() - test_pass_count(results)
}

/// Such as `3 passed, 1 failed, 4 total`.
pub fn test_summary(results: Slice[TestResult]) -> Str
  ensures: result.ends_with(results.len().to_str() + " total")
{
  test_pass_count(results).to_str() + " passed, " + test_fail_count(results).to_str() + " failed, "
    + results.len().to_str() + " total"
}

/// A line for each result, and then the totals.
pub fn format_results(results: Slice[TestResult]) -> Str
  ensures: result.ends_with(results.len().to_str() + " total")
{
  var text = "";
  for outcome in results {
    text += if outcome.passed {
      "[PASS] " + outcome.name
    } else {
      "[FAIL] " + outcome.name + ": " + outcome.message
    };
    text += "\n";
  }
  text + "\nResults: " + test_summary(results)
}

pub use xiom.test.format_results as test_report;
pub use xiom.test.json.*;
pub use xiom.test.test_fail_count as test_count_failures;
