// What a loop keeps in a register is not stored into a slot whose room has gone to another.
use xiom.io;

type Reading = { level: Int; samples: [6]Int32; }

#[inline]
fn read(is_peak: Bool, sample: Int32) -> Reading {
  let samples: [6]Int32 = [sample, sample, sample, sample, sample, sample];
  if is_peak { return Reading{ level: -7, samples }; }
  Reading{ level: -1, samples: [sample, 1, 2, 3, 4, 5] }
}

fn Reading.strength(&self, index: Int) -> Int { self.level + self.samples[index] as Int }

fn pick(row: &[8]Int32, index: Int) -> Int { row[index & 3] as Int }

fn survey(peak: Int, sample: Int32) -> Int {
  var (total, turn) = (0, 0);
  loop {
    {
      let reading = read(turn == peak, sample);
      total += reading.strength(peak & 1);
    }
    let row: [8]Int32 = [sample, sample, sample, sample, sample, sample, sample, sample];
    if turn > 100 {
      io.println(total);
      return pick(&row, peak);
    }
    total += pick(&row, peak);
    turn += 1;
  }
}

fn main() {
  let surveys = [survey];
  io.println(surveys[io.args().len() - 1](4, 5));
}
