// Compiles random functions into a program that prints their results, and prints the results that
// the interpreter gives.
//
//   random_functions SEED COUNT quick|optimised PROGRAM [LISTING]
module random_functions

use generator.Generator;
use interpreter.Interpreter;
use selfhost.ir.builder.Builder;
use selfhost.ir.function.Function;
use selfhost.ir.function.InlineHint;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.Data;
use selfhost.ir.program.Definition;
use selfhost.ir.program.Program;
use selfhost.ir.program.Storage;
use selfhost.ir.signature.Convention;
use selfhost.ir.signature.Parameter;
use selfhost.ir.signature.Signature;
use selfhost.link.link.link;
use selfhost.link.options.LinkOptions;
use selfhost.link.options.OutputKind;
use selfhost.object.code.Code;
use selfhost.opt.calls.call_graph.reachable;
use selfhost.opt.calls.callees.Body;
use selfhost.opt.calls.callees_first.prepare_callees;
use selfhost.opt.passes.Phase;
use selfhost.opt.pipeline.Optimiser;
use selfhost.opt.pipeline.Options;
use selfhost.opt.pipeline.Report;
use selfhost.opt.pipeline;
use selfhost.source.files.Files;
use selfhost.source.span.NOWHERE;
use selfhost.types.target.Target;
use selfhost.x64.backend.Backend;
use selfhost.x64.settings.Settings;
use xiom.io;

/// Builds a `main` that prints what each function gives for some arguments, and prints it too.
fn build_main(
  generator: &mut Generator,
  functions: &Vec[Function],
  program: &mut Program,
) -> Function {
  var pattern = Data.zeroed(Storage.ReadOnly, 16, 1);
  pattern.bytes.extend("%ld: %ld\n".as_bytes());
  let text = program.declare("pattern", Definition.Data(pattern));
  let printf = program.declare("printf", Definition.ImportedFunction);
  let main = program.declare("main", Definition.Function);
  program.export(main);
  var printing = Signature.new(Convention.C);
  printing.parameters.resize(3, Parameter.plain(Format.I64));
  var signature = Signature.new(Convention.C);
  signature.results.push(Format.I32);
  var builder = Builder.new();
  var interpreter = Interpreter.new();
  builder.begin(main, signature, NOWHERE);
  for index in 0..functions.len() {
    var (numbers, arguments, types) = (Vec[Int].new(), Vec[Value].new(), Vec[Type].new());
    for parameter in functions[index].signature.parameters {
      let number = generator.number(parameter.format.ty());
      numbers.push(number);
      arguments.push(builder.constant(parameter.format.ty(), number));
    }
    for format in functions[index].signature.results { types.push(format.ty()); }
    io.println(index.to_str() + ": " + interpreter.call(functions, index, &numbers)[0].to_str());
    let outputs = builder.call(builder.symbol_address(functions[index].symbol), &arguments, &types);
    let printed = [builder.symbol_address(text), builder.constant(Type.I64, index), outputs.at(0)];
    builder.call_c(builder.symbol_address(printf), &printing, &printed);
  }
  builder.return_with([builder.constant(Type.I32, 0)]);
  builder.finish();
  builder.function.clone()
}

fn read_file(path: Str) -> Option[Vec[UInt8]] { io.read_file_bytes(path).ok() }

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

fn main() {
  let arguments = io.args();
  var generator = Generator.new(arguments[1].parse_int().unwrap());
  var program = Program.new();
  var functions = Vec[Function].new();
  for index in 0..arguments[2].parse_int().unwrap() {
    program.declare("f" + index.to_str(), Definition.Function);
    var function = generator.function();
    function.hint = InlineHint.Never;
    functions.push(function);
  }
  functions.push(build_main(&mut generator, &functions, &mut program));
  var settings = Settings.new(&mut program, Target.Linux, true);
  settings.optimise = true;
  settings.verify = true;
  settings.has_listing = arguments.len() > 5;
  var options = pipeline.Options.new(arguments[3] == "optimised");
  options.verify = true;
  var backend = Backend.new();
  var code = Code.new();
  let optimised = optimise(&program, &functions, &options);
  for function in optimised { backend.compile(&function, &program, &settings, &mut code); }
  if settings.has_listing { io.write_file(arguments[5], backend.listing).unwrap(); }
  let linking = LinkOptions.new(Target.Linux, OutputKind.Executable);
  let bytes = link(&program, &[code], &Files.new(), None, &linking, read_file).ok().unwrap();
  io.replace_file(arguments[4], &bytes, 0o777).unwrap();
}
