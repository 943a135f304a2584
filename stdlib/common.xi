// What a program can name with no `use`, beyond the prelude. The compiler loads this only for a
// name or a method that is otherwise unknown. Where two modules share a name, the first has it.
module xiom.common

use xiom.iter;
use xiom.math;
use xiom.methods;
use xiom.older.methods as older_methods;

pub use runtime.fault_record.ContractViolation;
pub use runtime.fault_record.HardwareFault;
pub use xiom.mem.drop;

pub use xiom.core.*;
pub use xiom.string.*;
pub use xiom.math.*;
pub use xiom.num.*;
pub use xiom.char.*;
pub use xiom.cmp.*;
pub use xiom.collections.*;
pub use xiom.iter.*;
