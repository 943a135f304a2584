// What a debugger is told about the user's variables. Under `-g` each of them lives in a slot.
module selfhost.ir.debug

use selfhost.ir.instruction.SlotId;
use selfhost.source.names.Name;
use selfhost.source.span.Span;
use selfhost.types.types.TypeId;

pub type NamedVariable = {
  name: Name;
  type_id: TypeId;
  /// Its contents are kept up to date, as if any call could read them, and it shares no room.
  slot: SlotId;
  /// The slot holds the variable's address.
  is_indirect: Bool;
  is_parameter: Bool;
  /// From the variable's name to the end of the block or arm that declares it.
  scope: Span;
}
