// error: T001
// error: E002
use xiom.cell.RefCell;

interface Counted { value: Int; }
interface Listed { items: Vec[Int]; fn clear(&mut self) { self.items = []; } }
type Worded = { value: Str; }
type List = { items: Vec[Int]; }

fn assigns(counted: &mut dyn Counted) { counted.value = 1; }
fn another_type(worded: &Worded) -> &dyn Counted { worded }
fn private_field(cell: &RefCell[Int]) -> &dyn Counted { cell }
fn changes_what_it_reads(listed: &mut dyn Listed) { for item in listed.items { listed.clear(); } }
fn main() { changes_what_it_reads(&mut List{ items: [1] }); }
