"""Words the parser's failures for a player."""

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from rolls.notation.errors import NotationError


def explain(error: UnexpectedInput, text: str) -> NotationError:
    reason = f"expected {_expected(error)}"
    if isinstance(error, UnexpectedCharacters):
        return NotationError(reason, error.pos_in_stream or 0, error.char)
    if isinstance(error, UnexpectedToken) and error.token.type != "$END":
        return NotationError(reason, error.token.start_pos, error.token)
    return NotationError(f"{reason}, but the text ends", len(text))


def _expected(error: UnexpectedInput) -> str:
    # The error's own list is LALR lookahead, which offers ")" where no bracket is open.
    accepted = error.interactive_parser.accepts()  # type: ignore[no-untyped-call]
    if "_OPEN" in accepted:
        return "a number or dice, such as 3d6"
    if "PERCENT" in accepted:
        return "the number of sides, as in d6 or d%"
    if "PLUS" not in accepted:
        return "the face to reroll, as in r1"
    ending = "a closing bracket" if "_CLOSE" in accepted else "nothing more"
    modifiers = "kh, kl, dh, dl, r, !, " if "SELECT" in accepted else ""
    return f"{modifiers}+, -, *, / or {ending}"
