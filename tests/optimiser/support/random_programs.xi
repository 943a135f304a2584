// Random IR does the same before and after the optimiser, and stays well formed after every pass.
use generator.generate;
use machine.Machine;
use machine.SHARED;
use selfhost.ir.function.Function;
use selfhost.ir.printer.print_function;
use selfhost.ir.program.Program;
use selfhost.opt.calls.call_graph.reachable;
use selfhost.opt.calls.callees.Body;
use selfhost.opt.calls.callees_first.prepare_callees;
use selfhost.opt.passes.Phase;
use selfhost.opt.pipeline.Optimiser;
use selfhost.opt.pipeline.Options;
use selfhost.opt.pipeline.Report;
use xiom.io;

/// What the last function reports and returns, and the memory that it leaves.
fn behaviour(functions: &Vec[Function], length: Int, x: Int, y: Int) -> (Vec[Int], Vec[UInt8]) {
  var machine = Machine.new();
  for index in 0..8 { machine.memory[64 + index] = (length >> 8 * index) as UInt8; }
  let symbol = functions[functions.len() - 1].symbol.index as Int;
  let results = machine.call(functions, symbol, [72, 8, x, y]);
  machine.output.extend(&results);
  (machine.output, machine.memory.slice(0, SHARED).to_vec())
}

fn optimise(program: &Program, functions: &Vec[Function], options: &Options) -> Vec[Function] {
  var bodies = Vec[Body].new();
  for function in functions { bodies.push(Body.of(&function)); }
  var report = Report.new();
  let callees = prepare_callees(program, bodies, options, &mut report);
  var optimiser = Optimiser.new();
  var optimised = Vec[Function].new();
  for symbol in reachable(&callees) {
    optimiser.run(Phase.Late, symbol, &callees, options);
    optimised.push(optimiser.work.function.clone());
  }
  optimised
}

fn main() -> Int {
  var options = Options.new(true);
  options.verify = true;
  options.workers = 1;
  // The machine has no vectors.
  options.disabled = ["vectorise"];
  let arguments = io.args();
  let first = if arguments.len() > 1 { arguments[1].parse_int().unwrap() } else { 0 };
  for seed in first..first + 1000 {
    let made = generate(seed);
    let optimised = optimise(&made.program, &made.functions, &options);
    for (length, x, y) in [
      (40, 0, 1),
      (40, seed, -7),
      (12, -1, 0x7fffffffffffffff),
      (40, seed * 0x9e3779b97f4a7c15, 3),
    ] {
      if behaviour(&made.functions, length, x, y) == behaviour(&optimised, length, x, y) {
        continue;
      }
      io.println("seed " + seed.to_str() + " differs");
      for function in made.functions { io.print(print_function(&function, &made.program)); }
      for function in optimised { io.print(print_function(&function, &made.program)); }
      return 1;
    }
  }
  io.println("same");
  0
}
