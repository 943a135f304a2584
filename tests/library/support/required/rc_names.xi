// What existing programs call in `xiom.rc`, with the types that they expect.
use xiom.rc;

fn has_rc_new(a: Int) { let _: Rc[Int] = Rc.new(a); }
fn has_rc_clone(a: Rc[Int]) { let _: Rc[Int] = a.clone(); }
fn has_rc_get(a: Rc[Int]) { let _: Int = a.get(); }
fn has_rc_unwrap_or_clone(a: Rc[Int]) { let _: Int = a.unwrap_or_clone(); }
fn has_rc_strong_count(a: Rc[Int]) { let _: Int = a.strong_count(); }
fn has_rc_weak_count(a: Rc[Int]) { let _: Int = a.weak_count(); }
fn has_rc_ptr_eq(a: Rc[Int], b: &Rc[Int]) { let _: Bool = a.ptr_eq(b); }
fn has_rc_downgrade(a: Rc[Int]) { let _: Weak[Int] = a.downgrade(); }
fn has_rc_drop(a: Rc[Int]) { a.drop(); }
fn has_rc_deref(a: Rc[Int]) { let _: &Int = a.deref(); }
fn has_rc_as_ref(a: Rc[Int]) { let _: &Int = a.as_ref(); }
fn has_weak_upgrade(a: Weak[Int]) { let _: Option[Rc[Int]] = a.upgrade(); }
fn has_weak_strong_count(a: Weak[Int]) { let _: Int = a.strong_count(); }
fn has_weak_weak_count(a: Weak[Int]) { let _: Int = a.weak_count(); }
fn has_weak_drop(a: Weak[Int]) { a.drop(); }
