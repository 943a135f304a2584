// The names that every file of the checker uses. It reads one tree and writes another, so the
// syntax tree's nodes go by other names here: a `SyntaxId` is what was written, an `ExprId` is
// typed.
module selfhost.check.vocabulary

pub use selfhost.check.checker.Checker;
pub use selfhost.check.frame.*;
pub use selfhost.check.items.declarations.*;
pub use selfhost.check.typed.*;
pub use selfhost.source.diagnostic.Code;
pub use selfhost.source.diagnostic.Diagnostic;
pub use selfhost.source.files.Origin;
pub use selfhost.source.names.Name;
pub use selfhost.source.span.NO_SPAN;
pub use selfhost.source.span.Span;
pub use selfhost.support.pool.Run;
pub use selfhost.support.table.Table;
pub use selfhost.syntax.tree.ExprId as SyntaxId;
pub use selfhost.syntax.tree.ExprKind as Syntax;
pub use selfhost.syntax.tree.Identifier;
pub use selfhost.syntax.tree.ItemId;
pub use selfhost.syntax.tree.ItemKind;
pub use selfhost.syntax.tree.TypeExprId;
pub use selfhost.syntax.tree.TypeExprKind;
pub use selfhost.types.types.*;
