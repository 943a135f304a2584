// What a debugger is told about the user's variables. Each of those lives in a slot.
module selfhost.ir.debug

use selfhost.ir.instruction.SlotId;
use selfhost.source.names.Name;
use selfhost.source.span.Span;
use selfhost.types.types.TypeId;

pub type NamedVariable = {
  name: Name;
  type_id: TypeId;
  slot: SlotId;
  /// The slot holds the variable's address.
  is_indirect: Bool;
  is_parameter: Bool;
  /// From the variable's declaration to the end of the block or arm that declares it.
  scope: Span;
}
