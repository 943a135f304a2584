// error: P001
// error: L001
// What the grammar leaves out: one error for each function.
fn reserved() { let match = 1; }
fn no_leading_point() { let half = .5; }
fn semicolon_between_statements() { let a = 1 let b = 2; }
fn assignment_is_no_value() { var a = 0; let b = (a = 1); }
fn ranges_do_not_chain() { let r = 1..2..3; }
fn implication_outside_a_clause() { let b = true => false; }
fn pattern_in_a_head() { if origin is Point{ x: 0 } { } }
fn two_characters() { let c = 'ab'; }
fn arms_need_commas() { match 1 { 0 => 1 _ => 2 } }
fn comments_do_not_nest() { /* a /* b */ c */ }
fn main() {}
