// Finds the name that a misspelt one was probably meant to be.
module selfhost.source.spelling

/// The first of the candidates closest to `wrong`, if any is close enough to be a slip.
pub fn nearest_name(wrong: Str, candidates: Slice[Str]) -> Option[Str] {
  let lowered = wrong.to_lowercase();
  var nearest: Option[Str] = None;
  var limit = if wrong.len() < 2 { 1 } else { (wrong.len() / 3).max(1) + 1 };
  for candidate in candidates {
    if candidate == wrong || (candidate.len() - wrong.len()).abs() >= limit { continue; }
    let distance = edit_distance(lowered.as_bytes(), candidate.to_lowercase().as_bytes());
    if distance < limit {
      limit = distance;
      nearest = Some(candidate);
    }
  }
  nearest
}

/// The fewest insertions, removals, replacements and swaps of neighbours between two texts.
fn edit_distance(left: Slice[UInt8], right: Slice[UInt8]) -> Int {
  let width = right.len() + 1;
  // Only the last three rows of the table are needed.
  var costs = Vec[Int].filled(3 * width, 0);
  for column in 0..width { costs[column] = column; }
  for row in 1..=left.len() {
    let current = row % 3 * width;
    let above = (row + 2) % 3 * width;
    let two_above = (row + 1) % 3 * width;
    costs[current] = row;
    for column in 1..width {
      let change = if left[row - 1] == right[column - 1] { 0 } else { 1 };
      var cost = (costs[above + column - 1] + change)
        .min(costs[above + column] + 1)
        .min(costs[current + column - 1] + 1);
      let is_swap = row > 1
        && column > 1
        && left[row - 1] == right[column - 2]
        && left[row - 2] == right[column - 1];
      if is_swap { cost = cost.min(costs[two_above + column - 2] + 1); }
      costs[current + column] = cost;
    }
  }
  costs[left.len() % 3 * width + right.len()]
}
