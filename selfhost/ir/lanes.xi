// The operations on the lanes of a `V256` or a `Pair`.
module selfhost.ir.lanes

/// Each works on `first` and, where it says nothing else, on the same lane of `second`. Which sizes
/// of lane each may have follows AVX2.
pub enum LaneOperator {
  /// Of any lanes. Integers are multiplied in lanes of 2 or 4 bytes, and only floats are divided.
  Add, Subtract, Multiply, Divide, SquareRoot,
  And, Or, Xor,
  /// `~first & second`.
  AndNot,
  /// By a scalar constant, or in lanes of 4 or 8 bytes by a vector. A count past the lane's width
  /// shifts every bit out. There is no shift of bytes, and no signed one of 8 bytes.
  ShiftLeft, ShiftRightSigned, ShiftRightUnsigned,
  /// In lanes of up to 4 bytes.
  LeastSigned, LeastUnsigned, GreatestSigned, GreatestUnsigned,
  /// These yield a *mask*: every bit of a lane where they hold, and otherwise none. Integers have
  /// only the first two, and are signed.
  Equal, Greater, GreaterEqual, NotEqual,
  /// The whole product of the low halves of lanes of 8 bytes.
  MultiplyHalvesSigned, MultiplyHalvesUnsigned,
  /// For each 8 bytes, the sum of the distances between them and those of `second`.
  SumDistances,
  /// For each byte of `second`, the byte that its low four bits name in the same half of `first`.
  PickBytes,
  /// For each two bits of the constant `second`, the lane of 8 bytes that they name.
  PickWords,
  /// Moves each half down by the constant `second`, in bytes.
  DropBytes,
  /// The first lane of a vector, or a float, in every lane.
  Broadcast,
  /// Between an integer and the first lane of 8 bytes.
  FromScalar, ToScalar,
  /// A `Pair` of a lane of `first` and one of `second`, as the two bits of the constant `third` say.
  /// An `F64` has one lane. Other than this, a `Pair` has only `Xor` and the arithmetic of floats.
  Shuffle,
}

pub const VECTOR_SIZE: Int = 32;
