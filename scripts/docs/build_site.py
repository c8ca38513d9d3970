"""Builds the manual and the reference into one static site with search, and checks its links.

Usage: build_site.py PROJECT FOLDER. Fails on a broken link, or on a public declaration that has no contract.
"""
import json
import posixpath
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from reference import Reference


def gather_manual(project: Path, source: Path) -> list[str]:
    """Copies the README and all that links lead to from there, in their places. Returns the pages in that order."""
    files = ["README.md"]
    for name in files:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(project / name, source / name)
        text = (project / name).read_text(encoding="utf-8") if name.endswith(".md") else ""
        # The rows of a table come first, since the README's sets the order of the pages.
        lines = sorted(text.splitlines(), key=lambda line: not line.startswith("| ["))
        for link in re.findall(r"\]\(([^)#:]+)[)#]", "\n".join(lines)):
            linked = posixpath.normpath(posixpath.join(posixpath.dirname(name), link))
            if linked not in files and (project / linked).is_file():
                files.append(linked)
    return [name for name in files if name.endswith(".md")]


class Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.anchors = {""}
        self.links: set[str] = set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.anchors.update(value for key, value in attrs if key == "id" and value)
        self.links.update(value for key, value in attrs if key in ("href", "src") and value)


def broken_links(site: Path) -> list[str]:
    pages = {path: Page(path) for path in sorted(site.rglob("*.html")) if path.name != "404.html"}
    faults = []
    for path, page in pages.items():
        for link in map(urlsplit, sorted(page.links)):
            target = Path(posixpath.normpath(path.parent / unquote(link.path))) if link.path else path
            exists = unquote(link.fragment) in pages[target].anchors if target in pages else target.is_file()
            if not exists and not link.scheme:
                faults.append(f"{path.relative_to(site)}: the link to {link.geturl()} is broken")
    return faults


def build(project: Path, folder: Path) -> list[str]:
    source, site = folder / "source", folder / "site"
    for stale in (source, folder / "xml"):
        shutil.rmtree(stale, ignore_errors=True)
    manual = gather_manual(project, source)
    reference = Reference(project / "include", folder)
    pages = reference.pages()
    for name, text in pages.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text, encoding="utf-8")
    settings = {
        "site_name": "Carom",
        "docs_dir": "source",
        "use_directory_urls": False,
        "theme": {"name": "material", "font": False},
        "markdown_extensions": ["pymdownx.superfences", "pymdownx.highlight", {"toc": {"permalink": True}}],
        "nav": [*manual,
                {"C++ reference": [name for name in pages if name.endswith("_hpp.md")]},
                {"C reference": [name for name in pages if name.endswith("_h.md")]}],
    }
    (folder / "mkdocs.yml").write_text(json.dumps(settings), encoding="utf-8")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet"], cwd=folder, check=True)
    lost = [f"docs/{path.name}: no link leads here" for path in sorted(project.glob("docs/*.md"))
            if f"docs/{path.name}" not in manual]
    return reference.without_contract() + broken_links(site) + lost


if __name__ == "__main__":
    out = Path(sys.argv[2]).resolve()
    if faults := build(Path(sys.argv[1]).resolve(), out):
        sys.exit("\n".join(faults))
    print(f"The site is in {out / 'site'}. Its search needs a server: python3 -m http.server -d {out / 'site'}")
