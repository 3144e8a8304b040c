from functools import lru_cache

import segno
from markupsafe import Markup


@lru_cache(maxsize=256)
def qr_code(link: str, title: str) -> Markup:
    # Dark on light in both themes, since many cameras cannot read it the other way.
    code = segno.make_qr(link, error="m")
    return Markup(
        code.svg_inline(omitsize=True, svgclass="qr", dark="#211a13", light="#fffdf7", title=title)
    )
