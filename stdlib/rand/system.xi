// Random bytes from the operating system.
module xiom.rand.system

use runtime.os.entropy;

/// Bytes that are fit for keys and nonces. Panics if the system has none: there is no fallback.
pub fn secure_random_bytes(count: Int) -> Vec[UInt8]
  requires: count >= 0
  ensures: result.len() == count
{
  var bytes = Vec[UInt8].filled(count, 0);
  if !entropy.fill(&mut bytes) { panic("the system gives no random bytes"); }
  bytes
}
