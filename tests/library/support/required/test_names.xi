// What existing programs call in `xiom.test`, with the types that they expect.
use xiom.test;

fn has_test_result_passed_field(a: TestResult) { let _: Bool = a.passed; }
fn has_test_result_name_field(a: TestResult) { let _: Str = a.name; }
fn has_test_result_message_field(a: TestResult) { let _: Str = a.message; }
fn has_test_result_contract_failures_field(a: TestResult) { let _: Vec[ContractFailure] = a.contract_failures; }
fn has_test_result_duration_ms_field(a: TestResult) { let _: Int = a.duration_ms; }
fn has_contract_failure_clause_field(a: ContractFailure) { let _: Str = a.clause; }
fn has_contract_failure_expression_field(a: ContractFailure) { let _: Str = a.expression; }
fn has_contract_failure_values_field(a: ContractFailure) { let _: Str = a.values; }
fn has_contract_failure_location_field(a: ContractFailure) { let _: Str = a.location; }
fn has_assert(a: Bool, b: Str) { test.assert(a, b); }
fn has_assert_eq(a: Int, b: Int, c: Str) { test.assert_eq(a, b, c); }
fn has_assert_ne(a: Int, b: Int, c: Str) { test.assert_ne(a, b, c); }
fn has_assert_lt(a: Int, b: Int, c: Str) { test.assert_lt(a, b, c); }
fn has_assert_gt(a: Int, b: Int, c: Str) { test.assert_gt(a, b, c); }
fn has_assert_contains(a: Str, b: Str, c: Str) { test.assert_contains(a, b, c); }
fn has_assert_ok(a: Result[Int, Str], b: Str) { test.assert_ok(a, b); }
fn has_assert_err(a: Result[Int, Str], b: Str) { test.assert_err(a, b); }
fn has_assert_some(a: Option[Int], b: Str) { test.assert_some(a, b); }
fn has_assert_none(a: Option[Int], b: Str) { test.assert_none(a, b); }
fn has_assert_contract(a: Int, b: fn(&Int) -> Bool, c: Str) { test.assert_contract(a, b, c); }
fn has_bench(a: Str, b: fn()) { test.bench(a, b); }
fn has_assert_false(a: Bool, b: Str) { test.assert_false(a, b); }
fn has_assert_in_range(a: Int, b: Int, c: Int, d: Str) { test.assert_in_range(a, b, c, d); }
fn has_assert_eq_int(a: Int, b: Int, c: Str) { test.assert_eq_int(a, b, c); }
fn has_assert_ne_int(a: Int, b: Int, c: Str) { test.assert_ne_int(a, b, c); }
fn has_assert_gt_int(a: Int, b: Int, c: Str) { test.assert_gt_int(a, b, c); }
fn has_assert_lt_int(a: Int, b: Int, c: Str) { test.assert_lt_int(a, b, c); }
fn has_assert_ge_int(a: Int, b: Int, c: Str) { test.assert_ge_int(a, b, c); }
fn has_assert_le_int(a: Int, b: Int, c: Str) { test.assert_le_int(a, b, c); }
fn has_run(a: fn() -> TestResult) { let _: Int = test.run(a); }
fn has_run_all(a: Vec[fn() -> TestResult]) { let _: Int = test.run_all(a); }
fn has_run_filtered(a: Vec[fn() -> TestResult], b: Str) { let _: Int = test.run_filtered(a, b); }
fn has_format_results(a: Vec[TestResult]) { let _: Str = test.format_results(a); }
fn has_format_results_json(a: Vec[TestResult]) { let _: Str = test.format_results_json(a); }
fn has_test_count_failures(a: Vec[TestResult]) { let _: Int = test.test_count_failures(a); }
fn has_test_fail_count(a: Vec[TestResult]) { let _: Int = test.test_fail_count(a); }
fn has_test_pass_count(a: Vec[TestResult]) { let _: Int = test.test_pass_count(a); }
fn has_test_summary(a: Vec[TestResult]) { let _: Str = test.test_summary(a); }
fn has_test_report(a: Vec[TestResult]) { let _: Str = test.test_report(a); }
