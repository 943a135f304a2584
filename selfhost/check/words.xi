// The names that the checker looks for, interned once.
module selfhost.check.words

use selfhost.source.names.Name;
use selfhost.source.names.Names;

pub type Words = {
  blank: Name;
  self_value: Name;
  self_type: Name;
  this: Name;
  result: Name;
  main: Name;
  xiom: Name;
  append: Name;
  as_slice: Name;
  as_mut_slice: Name;
  clone: Name;
  clone_each: Name;
  compare: Name;
  concat: Name;
  default: Name;
  deref: Name;
  deref_mut: Name;
  drop: Name;
  elements: Name;
  eq: Name;
  get: Name;
  get_mut: Name;
  hash: Name;
  index: Name;
  index_mut: Name;
  len: Name;
  new: Name;
  next: Name;
  null: Name;
  push: Name;
  to_str: Name;
  unwrap: Name;
}

pub fn Words.intern(names: &mut Names) -> Words {
  Words{
    blank: names.intern(""),
    self_value: names.intern("self"),
    self_type: names.intern("Self"),
    this: names.intern("this"),
    result: names.intern("result"),
    main: names.intern("main"),
    xiom: names.intern("xiom"),
    append: names.intern("append"),
    as_slice: names.intern("as_slice"),
    as_mut_slice: names.intern("as_mut_slice"),
    clone: names.intern("clone"),
    clone_each: names.intern("clone_each"),
    compare: names.intern("compare"),
    concat: names.intern("concat"),
    default: names.intern("default"),
    deref: names.intern("deref"),
    deref_mut: names.intern("deref_mut"),
    drop: names.intern("drop"),
    elements: names.intern("elements"),
    eq: names.intern("eq"),
    get: names.intern("get"),
    get_mut: names.intern("get_mut"),
    hash: names.intern("hash"),
    index: names.intern("index"),
    index_mut: names.intern("index_mut"),
    len: names.intern("len"),
    new: names.intern("new"),
    next: names.intern("next"),
    null: names.intern("null"),
    push: names.intern("push"),
    to_str: names.intern("to_str"),
    unwrap: names.intern("unwrap"),
  }
}
