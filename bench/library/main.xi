// Times one workload of the library: main WORKLOAD SIZE. Like its twin, it prints a checksum of
// round 0, and then the nanoseconds of a round. Rounds have different inputs where the processor
// could otherwise learn their branches.
use bytes_workloads;
use container_workloads;
use system_workloads;
use text_workloads;
use xiom.env;

fn main() {
  let name = env.args()[1];
  let size = env.args()[2].parse_int().unwrap();
  match name.split("/")[0] {
    "collections" | "sort" | "iter" | "rc" | "rand" | "math" | "cell" | "alloc" | "num" | "cmp"
    | "array" | "core" | "mem" | "ffi" | "ptr" | "test" | "bench" =>
      container_workloads.run(name, size),
    "string" | "convert" | "fmt" | "serialize" | "regex" | "path" | "time" | "char" | "error" =>
      text_workloads.run(name, size),
    "bulk" | "crypto" | "hash" | "encoding" => bytes_workloads.run(name, size),
    _ => system_workloads.run(name, size),
  }
}
