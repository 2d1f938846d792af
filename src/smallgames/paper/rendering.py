"""From the staged files to a page. Quarto would only be slowed by what the HTML gets afterwards."""

from collections.abc import Mapping

from smallgames import __version__
from smallgames.paper.quarto import Quarto

#: The staged file that holds the HTML's data and traces.
PAGE_END = "page-end.html"


def render(quarto: Quarto, staged: Mapping[str, bytes], name: str) -> bytes:
    """`paper.pdf` or `paper.html`."""
    rendered = quarto.render({path: staged[path] for path in staged if path != PAGE_END}, name)
    if name.endswith(".pdf"):
        return rendered
    top = b"</header>" if b"</header>" in rendered else b'id="quarto-document-content">'
    script = b"<script>\n" + staged.get("page.js", b"") + b"</script>\n"
    how_to = staged["how-to.html"].replace(b"{version}", __version__.encode())
    rendered = _inserted(rendered, rendered.index(top) + len(top), b"\n" + how_to)
    rendered = _inserted(rendered, rendered.rindex(b"</main>"), staged[PAGE_END])
    return _inserted(rendered, rendered.rindex(b"</body>"), script)


def _inserted(page: bytes, at: int, addition: bytes) -> bytes:
    return page[:at] + addition + page[at:]
