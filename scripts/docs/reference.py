"""Turns the public headers into Markdown, a page for each. Doxygen parses them."""
import posixpath
import subprocess
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from xml.etree.ElementTree import Element, parse

DOXYFILE = """
INPUT = carom
RECURSIVE = YES
EXCLUDE = carom/detail
# Doxygen takes `friend Type;` for a member.
INPUT_FILTER = "sed 's/^ *friend [A-Za-z0-9:]*;//'"
EXTRACT_ALL = YES
EXTRACT_STATIC = YES
GENERATE_HTML = NO
GENERATE_LATEX = NO
GENERATE_XML = YES
XML_PROGRAMLISTING = NO
QUIET = YES
WARN_IF_UNDOCUMENTED = NO
WARN_AS_ERROR = FAIL_ON_WARNINGS
"""


@dataclass
class Declaration:
    name: str
    node: Element
    members: list["Declaration"] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.node.attrib["kind"]

    @property
    def place(self) -> tuple[str, int]:
        at = self.node.findall("location")[0].attrib
        return at["file"], int(at["line"])

    @property
    def paragraphs(self) -> list[Element]:
        return self.node.findall("briefdescription/para") + self.node.findall("detaileddescription/para")

    def part(self, tag: str) -> str:
        return "".join(text for found in self.node.findall(tag) for text in found.itertext())


def page_of(header: str) -> str:
    return "reference/" + header.removeprefix("carom/").replace(".", "_") + ".md"


def is_told_by_its_type(member: Declaration, owner: str) -> bool:
    """Fields, enumerators, operators, moves and destructors fall under the contract of their type."""
    special_arguments = ("()", f"({owner} &&", f"(const {owner} &")
    is_special = member.name == owner and member.part("argsstring").startswith(special_arguments)
    return member.kind == "variable" or member.name.startswith(("operator", "~")) or is_special


def parse_headers(include: Path, work: Path) -> list[Declaration]:
    settings = f'{DOXYFILE}OUTPUT_DIRECTORY = "{work}"\nSTRIP_FROM_PATH = "{include}"\n'
    subprocess.run(["doxygen", "-"], input=settings, text=True, cwd=include, check=True)
    found = []
    for entry in parse(work / "xml/index.xml").findall("compound"):
        compound = parse(work / "xml" / (entry.attrib["refid"] + ".xml")).findall("compounddef")[0]
        name = compound.findtext("compoundname", "")
        # The members of every Result are declared in a base class, which stands for it here.
        if name == "carom::detail::ResultBase":
            name = "carom::Result"
        elif "::detail" in name or name.startswith("carom::Result"):
            continue
        members = [Declaration(node.findtext("name", ""), node) for node in compound.findall("sectiondef/memberdef")
                   if node.get("prot") == "public" and node.get("kind") != "friend"]
        if compound.get("kind") in ("class", "struct", "union"):
            members.sort(key=lambda member: member.place)
            found.append(Declaration(name.removeprefix("carom::"), compound, members))
        else:
            found += members
    types = {one.name for one in found if one.kind in ("struct", "union", "enum")}
    # Leaves out include guards, and C's `typedef struct x x`.
    found = [one for one in found if not (one.kind == "define" and one.name.endswith("_H"))
             and not (one.kind == "typedef" and one.name in types)]
    return sorted(found, key=lambda one: one.place)


class Reference:
    def __init__(self, include: Path, work: Path) -> None:
        self.include = include
        self.declarations = parse_headers(include, work)
        self.homes = {one.node.attrib["id"]: one for one in self.declarations}

    def without_contract(self) -> list[str]:
        """Overloads share the contract of the one before."""
        faults = []
        for owner, scope in [("", self.declarations)] + [(one.name, one.members) for one in self.declarations]:
            for before, one in zip([""] + [other.name for other in scope], scope):
                is_covered = one.name == before or (owner and is_told_by_its_type(one, owner.split("::")[-1]))
                if not one.paragraphs and not is_covered:
                    faults.append("include/{}:{}: {} has no contract".format(*one.place, one.name))
        return faults

    def pages(self) -> dict[str, str]:
        pages: dict[str, str] = {}
        before = ""
        for one in self.declarations:
            header = one.place[0]
            page = page_of(header)
            if page not in pages:
                lines = (self.include / header).read_text(encoding="utf-8").splitlines()
                summary = " ".join(line[3:] for line in takewhile(lambda line: line.startswith("// "), lines))
                pages[page], before = f"# {header}\n\n{summary.replace('<', '&lt;')}\n\n", ""
            pages[page] += self.section(one, page, "" if one.name == before else f"## {one.name}")
            before = one.name
        return pages

    def section(self, one: Declaration, page: str, heading: str) -> str:
        blocks = [heading]
        if one.kind in ("function", "variable", "typedef", "define"):
            blocks.append(f"```cpp\n{signature(one)}\n```")
        blocks += [self.prose(paragraph, page) for paragraph in one.paragraphs]
        fields = [member for member in one.members if member.kind == "variable"]
        fields += [Declaration(node.findtext("name", ""), node) for node in one.node.findall("enumvalue")]
        if fields:
            rows = [f"| `{signature(member)}` | {' '.join(self.prose(p, page) for p in member.paragraphs)} |"
                    for member in fields]
            blocks.append("\n".join(["| member | notes |", "| --- | --- |"] + rows))
        before = ""
        for member in one.members:
            if member.kind != "variable":
                title = "" if member.name == before else f"### {one.name}::{member.name}"
                blocks.append(self.section(member, page, title))
                before = member.name
        return "".join(block.strip() + "\n\n" for block in blocks if block)

    def prose(self, node: Element, page: str) -> str:
        if node.tag == "computeroutput":
            return "`" + "".join(node.itertext()) + "`"
        text = as_text(node.text) + "".join(self.prose(child, page) + as_text(child.tail) for child in node)
        home = self.homes.get(node.get("refid", ""))
        if home is None:
            return text
        path = posixpath.relpath(page_of(home.place[0]), posixpath.dirname(page))
        return f"[{text}]({path}#{home.name.replace(':', '').lower()})"


def as_text(text: str | None) -> str:
    return (text or "").replace("<", "&lt;").replace("*", "\\*").replace("|", "&#124;").replace("\n", " ")


def signature(one: Declaration) -> str:
    if one.node.get("kind") == "typedef":
        return one.part("definition")
    prefix = "static" if one.node.get("static") == "yes" else "#define" if one.node.get("kind") == "define" else ""
    words = [prefix, one.part("type"), one.name + one.part("argsstring"), one.part("initializer")]
    return " ".join(" ".join(words).split()).replace("< ", "<").replace(" >", ">")
