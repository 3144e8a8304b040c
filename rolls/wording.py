"""Numbers and lists, as sentences have them."""


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def first_few(names: list[str], most: int) -> str:
    more = f" and {len(names) - most:,} more" if names[most:] else ""
    return ", ".join(names[:most]) + more
