// Test results as JSON.
module xiom.test.json

use xiom.iter;
use xiom.serialize.json_string;
use xiom.test.TestResult;

/// An array with an object for each result.
pub fn format_results_json(results: Slice[TestResult]) -> Str
  ensures: result.starts_with("[") && result.ends_with("]")
{
  "[" + results.iter().map(object_of).join(",") + "]"
}

fn object_of(outcome: TestResult) -> Str {
  "{\"name\":" + json_string(outcome.name) + ",\"passed\":" + outcome.passed.to_str()
    + ",\"message\":" + json_string(outcome.message) + ",\"duration_ms\":"
    + outcome.duration_ms.to_str() + "}"
}
