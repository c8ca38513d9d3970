"""Usage: python3 -m generator [--check]. Writes the generated files, or with --check, fails if any is stale."""
from __future__ import annotations

import re
import sys
from collections.abc import Iterator

from . import capi, javascript, python
from .calls import names_in
from .headers import Interface, as_json, read_interface
from .names import RENAMED, singular
from .text import NOTICE, ROOT, Fault, bare, camel, hand_written

# For each language: its sources, how a name is declared in them, and its page.
LANGUAGES = {
    "cpp": ("include/carom", ("**/*.hpp",), r"[ *&]{}\(", ""),
    "python": (python.PACKAGE, ("*.py", "*.pyi"), r"(def |^    ){}[(:]", "docs/python.md"),
    "javascript": (javascript.FOLDER, ("*.ts",), r"(function |get |static |readonly |^  ){}[(:]", "docs/javascript.md"),
}


def misnamed(api: Interface, generated: dict[str, str]) -> Iterator[str]:
    """Each call must have its C name in every language, or be one of RENAMED and be listed on the language's page."""
    for language, (folder, patterns, declaration, page) in LANGUAGES.items():
        texts = [text for path, text in generated.items() if path.startswith(folder)]
        code = "\n".join([*hand_written(folder, *patterns).values(), *texts])
        for function in api.functions.values():
            for name in names_in(api, function, language):
                spelt = camel(name) if language == "javascript" else name
                # A setter may be a property.
                forms = f"({spelt}|{camel(name[4:]) if language == 'javascript' else name[4:]})"
                if not re.search(declaration.format(forms if name.startswith("set_") else spelt), code, re.M):
                    yield f"{function.name} must be called {spelt} in {folder}, which has nothing of that name"
                in_cpp = [each for it in names_in(api, function, "cpp") for each in (it, singular(it))]
                if page and name not in in_cpp and not is_listed(spelt, page):
                    yield f"{page} must list {spelt}, whose name is not that of C++"
    yield from (f"docs/c.md must list carom_{name}, whose name is not that of C++" for name, names in RENAMED.items()
                if not name.endswith(names.cpp) and not is_listed(f"carom_{name}", "docs/c.md"))
    yield from (f"names.py lists {name}, which C lacks" for name in RENAMED.keys() - map(bare, api.functions))


def is_listed(name: str, page: str) -> bool:
    return re.search(rf"^\|.*\b{name}\b", (ROOT / page).read_text("utf-8"), re.M) is not None


def main(only_check: bool) -> list[str]:
    api = read_interface()
    generated = {"bindings/api.json": as_json(api, NOTICE), **capi.files(api), **python.files(api),
                 **javascript.files(api)}
    folders = {(ROOT / path).parent for path in generated}
    present = {file.relative_to(ROOT).as_posix() for folder in folders for file in folder.glob("*generated_*")}
    stale = [path for path in sorted(present | generated.keys())
             if generated.get(path) != ((ROOT / path).read_text("utf-8") if (ROOT / path).exists() else None)]
    for path in [] if only_check else stale:
        if path in generated:
            (ROOT / path).write_text(generated[path], "utf-8", newline="\n")
        else:
            (ROOT / path).unlink()
    return [f"{path} is stale: run ./dev generate" for path in stale if only_check] + list(misnamed(api, generated))


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["--check"]):
        sys.exit(__doc__)
    try:
        faults = main(only_check=bool(sys.argv[1:]))
    except Fault as fault:
        faults = [str(fault)]
    sys.exit("\n".join(faults) or None)
