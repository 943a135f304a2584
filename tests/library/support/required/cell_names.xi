// What existing programs call in `xiom.cell`, with the types that they expect.
use xiom.cell;

fn has_cell_new(a: Int) { let _: Cell[Int] = Cell.new(a); }
fn has_cell_get(a: Cell[Int]) { let _: Int = a.get(); }
fn has_cell_set(a: Cell[Int], b: Int) { a.set(b); }
fn has_cell_replace(a: Cell[Int], b: Int) { let _: Int = a.replace(b); }
fn has_cell_swap(a: Cell[Int], b: &mut Cell[Int]) { a.swap(b); }
fn has_ref_cell_new(a: Int) { let _: RefCell[Int] = RefCell.new(a); }
fn has_ref_cell_borrow(a: RefCell[Int]) { let _: Ref[Int] = a.borrow(); }
fn has_ref_cell_borrow_mut(a: RefCell[Int]) { let _: RefMut[Int] = a.borrow_mut(); }
fn has_ref_cell_replace(a: RefCell[Int], b: Int) { let _: Int = a.replace(b); }
fn has_ref_cell_try_borrow(a: RefCell[Int]) { let _: Option[Ref[Int]] = a.try_borrow(); }
fn has_ref_cell_try_borrow_mut(a: RefCell[Int]) { let _: Option[RefMut[Int]] = a.try_borrow_mut(); }
fn has_ref_get(a: Ref[Int]) { let _: Int = a.get(); }
fn has_ref_release(a: Ref[Int]) { a.release(); }
fn has_ref_mut_get(a: RefMut[Int]) { let _: Int = a.get(); }
fn has_ref_mut_set(a: RefMut[Int], b: Int) { a.set(b); }
fn has_ref_mut_release(a: RefMut[Int]) { a.release(); }
