// What existing programs call in `xiom.error`, with the types that they expect.
use xiom.error;
use xiom.error.Error as error_Error;

fn has_hardware_fault_signal_field(a: HardwareFault) { let _: Str = a.signal; }
fn has_hardware_fault_pc_field(a: HardwareFault) { let _: UInt64 = a.pc; }
fn has_hardware_fault_retried_field(a: HardwareFault) { let _: Bool = a.retried; }
fn has_contract_violation_contract_field(a: ContractViolation) { let _: Str = a.contract; }
fn has_faulted() { let _: Bool = error.faulted(); }
fn has_take_fault() { let _: Option[HardwareFault] = error.take_fault(); }
fn has_error_chain_errors_field(a: ErrorChain) { let _: Vec[Str] = a.errors; }
fn has_error_chain_display(a: ErrorChain) { let _: Str = a.display(); }
fn has_wrap_error(a: Result[Int, Str], b: Str) { let _: Result[Int, Str] = error.wrap_error(a, b); }
fn has_context(a: Result[Int, Str], b: Str) { let _: Result[Int, Str] = error.context(a, b); }
fn has_backtrace_frames_field(a: Backtrace) { let _: Vec[Str] = a.frames; }
fn has_capture_backtrace() { let _: Backtrace = error.capture_backtrace(); }
fn has_backtrace_display(a: Backtrace) { let _: Str = a.display(); }
fn has_error_message(a: Str) { let _: Str = error.error_message(a); }
fn has_make_error(a: Str) { let _: Str = error.make_error(a); }
fn has_error_context(a: Str, b: Str) { let _: Str = error.error_context(a, b); }
fn has_error_join(a: Str, b: Str) { let _: Str = error.error_join(a, b); }
fn has_option_ok_or(a: Option[Int], b: Str) { let _: Result[Int, Str] = error.option_ok_or(a, b); }
