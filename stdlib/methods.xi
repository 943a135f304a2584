// More methods of the prelude's types. They need no `use`, but are read only when one is called.
module xiom.methods

use xiom.methods.entries;
use xiom.methods.maps;
use xiom.methods.numbers;
use xiom.methods.options;
use xiom.methods.slices;
use xiom.methods.text;
