"""Fetches a page and every file that it and its stylesheets name. Any that is missing fails."""

import re
import sys
from html.parser import HTMLParser
from pathlib import PurePosixPath
from urllib.parse import urljoin, urlsplit
from urllib.request import ProxyHandler, build_opener

EXPECTED_KINDS = {".css", ".js", ".woff2"}
CSS_REFERENCE = re.compile(r"""(?:url\(|@import\s+(?!url\())\s*("[^"]*"|'[^']*'|[^)\s]+)""")


class References(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.found: list[str] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if reference := dict(attrs).get("href" if tag == "link" else "src"):
            self.found.append(reference)


def fetch(url: str) -> bytes:
    try:
        with build_opener(ProxyHandler({})).open(url, timeout=20) as response:
            return response.read()
    except OSError as error:
        sys.exit(f"{url}: {error}")


def fetch_all(source: str, references: list[str]) -> set[str]:
    fetched = set()
    for reference in references:
        if reference.startswith(("data:", "#")):
            continue
        url = urljoin(source, reference)
        if urlsplit(url).netloc != urlsplit(source).netloc:
            sys.exit(f"{source} loads {url} from another host.")
        content = fetch(url)
        fetched.add(url)
        if kind_of(url) == ".css":
            named = CSS_REFERENCE.findall(content.decode())
            fetched |= fetch_all(url, [each.strip("\"'") for each in named])
    return fetched


def kind_of(url: str) -> str:
    return PurePosixPath(urlsplit(url).path).suffix


def main(page: str) -> None:
    fetched = fetch_all(page, References(fetch(page).decode()).found)
    if missing := EXPECTED_KINDS - set(map(kind_of, fetched)):
        sys.exit(f"{page} names no file of these kinds: {', '.join(sorted(missing))}")
    print(f"Fetched the page and the {len(fetched)} files that it names.")


if __name__ == "__main__":
    main(sys.argv[1])
