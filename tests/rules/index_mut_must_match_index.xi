// error: E002
// message: cannot change `wrong_result[0]`
// message: cannot change `wrong_argument[0]`
type WrongResult = { cell: Int; }

fn WrongResult.index(&self, position: Int) -> &Int { &self.cell }

fn WrongResult.index_mut(&mut self, position: Int) -> Int { self.cell }

type WrongArgument = { cell: Int; }

fn WrongArgument.index(&self, position: Int) -> &Int { &self.cell }

fn WrongArgument.index_mut(&mut self, position: &Int) -> &mut Int { &mut self.cell }

fn main() {
  var wrong_result = WrongResult{ cell: 1 };
  wrong_result[0] = 5;
  var wrong_argument = WrongArgument{ cell: 1 };
  wrong_argument[0] = 5;
}
