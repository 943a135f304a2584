// Whether a space goes between two tokens on one line.
module selfhost.tools.format.spacing

use selfhost.syntax.token.TokenKind;
use selfhost.tools.format.pieces.Piece;
use selfhost.tools.format.pieces.Role;
use selfhost.tools.format.pieces.takes_arguments;

/// Whether one goes before `pieces[index]`.
pub fn has_space_before(pieces: Slice[Piece], index: Int) -> Bool {
  if index == 0 { return false; }
  let left = &pieces[index - 1];
  let right = &pieces[index];
  if right.is_attached { return false; }
  if right.starts_member { return true; }
  if could_merge(left, right) { return left.end != right.start; }
  if is_assembly_colon(pieces, index) || is_assembly_colon(pieces, index - 1) {
    return right.kind != TokenKind.RightParen;
  }
  match right.kind {
    TokenKind.RightBrace => return left.kind != TokenKind.LeftBrace,
    TokenKind.RightParen | TokenKind.RightBracket | TokenKind.Comma | TokenKind.Semicolon =>
      return false,
    TokenKind.Colon | TokenKind.ColonColon | TokenKind.Dot | TokenKind.Question => return false,
    // `!` and `..` would otherwise take the `=` in.
    TokenKind.Equal | TokenKind.EqualEqual | TokenKind.FatArrow => return true,
    TokenKind.DotDot | TokenKind.DotDotEqual => {
      return left.kind is TokenKind.Comma | TokenKind.Semicolon | TokenKind.LeftBrace;
    }
    TokenKind.LeftParen | TokenKind.LeftBracket => {
      let closes_angle =
        left.role == Role.Angle && left.kind is TokenKind.Greater | TokenKind.ShiftRight;
      if takes_arguments(left.kind, left.word) || closes_angle { return false; }
    }
    _ => {}
  }
  right.role != Role.Angle && right.role != Role.ClosingBar && !binds_to_next(pieces, index - 1)
}

/// Whether the two would be read as one if they touched, as `& &` and `1 .0` would.
fn could_merge(left: &Piece, right: &Piece) -> Bool {
  if left.role == Role.Operator || right.role == Role.Operator { return false; }
  match left.kind {
    TokenKind.Ampersand => right.kind == TokenKind.Ampersand || right.kind == TokenKind.And,
    TokenKind.Bar => right.kind == TokenKind.Bar && left.role == Role.OpeningBar,
    TokenKind.Integer => right.kind == TokenKind.Dot,
    TokenKind.Dot => right.kind == TokenKind.Integer,
    _ => left.role == Role.Angle && right.role == Role.Angle,
  }
}

/// Any other colon follows a name or type arguments.
fn is_assembly_colon(pieces: Slice[Piece], index: Int) -> Bool {
  if index == 0 || !(pieces[index].kind is TokenKind.Colon | TokenKind.ColonColon) { return false; }
  pieces[index - 1].kind is TokenKind.String | TokenKind.RightParen | TokenKind.Colon
  | TokenKind.ColonColon
}

fn binds_to_next(pieces: Slice[Piece], index: Int) -> Bool {
  let piece = &pieces[index];
  match piece.kind {
    TokenKind.LeftParen | TokenKind.LeftBracket | TokenKind.Dot | TokenKind.ColonColon => true,
    TokenKind.DotDot | TokenKind.DotDotEqual | TokenKind.At | TokenKind.Hash | TokenKind.Tilde =>
      true,
    TokenKind.Minus | TokenKind.Star | TokenKind.Ampersand | TokenKind.And =>
      piece.role != Role.Operator,
    // `not x` and `-> ! {` keep their spaces, and `not(linux)` has none.
    TokenKind.Bang if piece.end - piece.start > 1 => pieces[index + 1].start == piece.end,
    TokenKind.Bang => index == 0 || pieces[index - 1].kind != TokenKind.Arrow,
    TokenKind.Less => piece.role == Role.Angle,
    _ => piece.role == Role.OpeningBar,
  }
}
