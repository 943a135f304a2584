// stage0
// Structs with padding keep every field when a Vec of them grows and is changed.
use xiom.io;

type Sample = { tag: UInt8; stamp: Int; gain: Float32; level: Float64; port: UInt16; }

fn main() {
  var samples = Vec[Sample].new();
  for i in 0..200 {
    samples.push(Sample{
      tag: (i + 100) as UInt8,
      stamp: i * -1000003,
      gain: (i as Float32) * 0.25,
      level: (i as Float64) + 0.5,
      port: (i * 400) as UInt16,
    });
  }
  for i in 0..200 { samples[i].tag += 1; }
  io.println(sizeof[Sample]().to_str());
  for i in [0, 1, 155, 199] {
    let sample = samples[i];
    io.println(sample.tag.to_str() + " " + sample.stamp.to_str()
      + " " + (sample.gain as Float64).to_str() + " " + sample.level.to_str()
      + " " + sample.port.to_str());
  }
}
