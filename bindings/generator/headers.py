"""The C interface as data, read from its headers. docs/c.md gives the conventions that this relies on."""
from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from .text import ROOT, Fault

Value: TypeAlias = "float | list[Value]"

NUMBER_BYTES = {"float": 4, "double": 8, "int32_t": 4, "uint32_t": 4, "uint64_t": 8, "uint16_t": 2, "uint8_t": 1}
ALWAYS_NULLABLE = re.compile(r"carom_(\w+_options|query_filter|allocator|jobs)")


@dataclass
class Member:
    """A struct's field or a function's parameter."""
    name: str
    type: str
    const: bool = False
    pointers: int = 0
    length: int = 0
    role: str = "value"
    counted_by: str = ""
    each: int = 0
    flag: str = ""
    item: str = ""
    nullable: bool = False
    default: Value | None = None
    offsets: list[int] = field(default_factory=list)
    signature: Function | None = None
    doc: str = ""
    declaration: str = field(default="", repr=False)


@dataclass
class Function:
    name: str
    header: str
    doc: str
    returns: str
    parameters: list[Member]


@dataclass
class Struct:
    name: str
    header: str
    doc: str
    kind: str
    sizes: list[int]
    alignments: list[int]
    fields: list[Member]

    def has(self, role: str) -> bool:
        return any(member.role == role for member in self.fields)

    def shown(self) -> list[Member]:
        """The fields that mean something outside C."""
        return [it for it in self.fields if it.role not in ("struct_size", "padding", "found", "flag", "context")]


@dataclass
class Constant:
    name: str
    value: int
    doc: str


@dataclass
class Number:
    """A named integer type, which is an enum if it has values."""
    name: str
    header: str
    doc: str
    type: str
    values: list[Constant] = field(default_factory=list)


@dataclass
class Handle:
    name: str
    header: str
    doc: str


@dataclass
class Interface:
    numbers: dict[str, Number] = field(default_factory=dict)
    handles: dict[str, Handle] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)

    def number_of(self, name: str) -> str:
        """The C type behind a named integer type; any other name as it is."""
        return self.numbers[name].type if name in self.numbers else name

    def default_of(self, member: Member) -> Value:
        if member.default is not None:
            return member.default
        if member.type in self.structs and not member.pointers and not member.length:
            return [self.default_of(inner) for inner in self.structs[member.type].fields]
        return 0


def sentence(comments: str) -> str:
    return " ".join(re.sub(r"///<?", " ", comments).split())


def member_of(declaration: str) -> Member:
    match = re.fullmatch(r"(const )?(\w+)((?:[ *]|const[ *])+)(\w+)(?:\[(.+)\])?", declaration)
    if not match:
        raise Fault(f"cannot read the declaration '{declaration}'")
    length = int(match[5]) if (match[5] or "").isdigit() else 0
    return Member(match[4], match[2], bool(match[1]), match[3].count("*"), length, declaration=declaration)


def is_count(member: Member) -> bool:
    return not member.pointers and (member.name == "count" or member.name.endswith("_count"))


def classify_pointer(api: Interface, member: Member, later: list[Member], count: str, doc: str) -> None:
    """Sets the role of a parameter that is a pointer. `count` is the last count before it."""
    # Arrays that follow each other share the count that follows them.
    run = next((it for it in later if not (it.const and it.pointers > (it.type in api.handles))), None)
    names = [it.name for it in later if it.role != "size"]
    if member.type == "void":
        member.role = "context"
    elif member.pointers == 1 and (member.type in api.handles or member.type == "char"):
        member.role = "text" if member.type == "char" else "handle"
    elif member.const and (member.pointers == 1 or "const*" in member.declaration):
        member.role = "in"
        if run and is_count(run):
            member.role, member.counted_by = "array", run.name
            times = re.search(rf"`{member.name}` holds (two|three) for each", doc)
            member.each = {"two": 2, "three": 3}[times[1]] if times else 0
    elif member.name in ("total", "totals"):
        member.role = member.name
    elif re.search(rf"Updates (`\w+` and )?`{member.name}`", doc):
        member.role = "in_out"
    else:
        member.role = "new" if member.pointers == 2 and member.type in api.handles and "is lent" not in doc else "out"
        if names[:1] in (["capacity"], ["each"], ["count"]):
            member.counted_by = names[0]
        elif member.pointers == 1 and f"`{member.name}` takes one value" not in doc:
            member.counted_by = count


def function_of(api: Interface, name: str, header: str, doc: str, returns: str, listed: str) -> Function:
    parameters = [] if listed == "void" else [member_of(it) for it in listed.split(", ")]
    for before, member in zip(parameters, parameters[1:]):
        if before.pointers and before.type in api.structs and re.fullmatch(r"(\w+_)?size", member.name):
            member.role = "size"
    count = ""
    for at, member in enumerate(parameters):
        if member.length:
            member.role = "out"
        elif member.pointers:
            classify_pointer(api, member, parameters[at + 1:], count, doc)
            always = ALWAYS_NULLABLE.fullmatch(member.type) and member.role in ("in", "handle")
            member.nullable = bool(always) or f"`{member.name}` may be null" in doc
        elif member.type in api.callbacks:
            member.role = "callback"
        elif member.name in ("capacity", "each"):
            member.role = member.name
        elif is_count(member):
            member.role, count = "count", member.name
        if member.type == "carom_list":
            member.item = re.findall(r"of (carom_\w+)", doc)[0]
    return Function(name, header, doc, returns, parameters)


def value_of(api: Interface, text: str) -> Value:
    constants = {it.name: it.value for number in api.numbers.values() for it in number.values}
    if text.startswith("CAROM_"):
        return sum(constants[name] for name in text.split(" | "))
    if text.startswith("{"):
        return [value_of(api, item) for item in text.strip("{}").split(", ")]
    return 1 if text == "true" else float(text) if "." in text else int(text, 0)


def fields_of(api: Interface, header: str, body: str) -> Iterator[Member]:
    for above, written, beside in re.findall(r"((?:\s*///.*\n)*)\s*([^;/]+);(?: *(///<.*))?", body):
        doc, written = sentence(above + beside), " ".join(written.split())
        if callback := re.fullmatch(r"(\w+) \(\*(\w+)\)\((.*)\)", written):
            signature = function_of(api, callback[2], header, "", callback[1], callback[3])
            yield Member(callback[2], "function", role="callback", signature=signature, doc=doc)
            continue
        first, *others = written.split(", ")
        member = member_of(first)
        for member in [member, *(member_of(f"{'const ' * member.const}{member.type} {it}") for it in others)]:
            default = re.search(r"Default: (.+)\.$", doc)
            member.doc, member.default = doc, value_of(api, default[1]) if default else None
            member.nullable = "may be null" in doc
            yield member


def classify_fields(api: Interface, fields: list[Member]) -> None:
    by_name = {member.name: member for member in fields}
    for member, after in zip(fields, [*fields[1:], Member("", "")]):
        if (member.signature or member.type in api.callbacks) and after.name == "context":
            member.role, after.role = "callback", "context"
        elif re.fullmatch(r"struct_size|found|padding\d*", member.name):
            member.role = member.name.rstrip("0123456789")
        elif member.name.startswith("has_") and member.name[4:] in by_name:
            member.role, by_name[member.name[4:]].flag = "flag", member.name
        elif member.pointers == 1 and (member.type in api.handles or member.type == "char"):
            member.role = "text" if member.type == "char" else "handle"
        elif (member.length or member.pointers and member.const and member.type != "void") and is_count(after):
            member.role, member.counted_by, after.role = "array", after.name, "count"
        elif member.type == "carom_list":
            member.item = " ".join(re.findall(r"of (carom_\w+)", member.doc))


def share_counts(fields: list[Member]) -> None:
    """Fixed arrays that follow each other share the count that follows them."""
    for member, after in reversed(list(zip(fields, fields[1:]))):
        if member.length and member.length == after.length and after.counted_by:
            member.role, member.counted_by = "array", after.counted_by


def lay_out(api: Interface, struct: Struct) -> None:
    """Adds sizes and offsets for pointers of 4 bytes and of 8."""
    for index, pointer in enumerate((4, 8)):
        end, widest = 0, 1
        for member in struct.fields:
            if member.pointers or member.role == "callback" or member.type == "size_t":
                size = alignment = pointer
            elif member.type in api.structs:
                size, alignment = api.structs[member.type].sizes[index], api.structs[member.type].alignments[index]
            else:
                size = alignment = NUMBER_BYTES[api.number_of(member.type)]
            if short := re.search(r"\[sizeof\(void\*\) - (\d+)\]", member.declaration):
                size = pointer - int(short[1])
            member.offsets.append(end + -end % alignment)
            end, widest = member.offsets[-1] + size * (member.length or 1), max(widest, alignment)
        struct.sizes.append(end + -end % widest)
        struct.alignments.append(widest)


def add_declaration(api: Interface, header: str, doc: str, written: str) -> None:
    flat = " ".join(written.split())
    if not doc:
        raise Fault(f"{header}: '{flat[:80]}' has no /// contract")
    if match := re.fullmatch(r"typedef struct (\w+) \{(.*)\} \w+", written, re.S):
        fields = list(fields_of(api, header, match[2]))
        classify_fields(api, fields)
        share_counts(fields)
        kind = "settings" if fields[0].role == "struct_size" else "record" if doc.startswith("A record") else "value"
        api.structs[match[1]] = Struct(match[1], header, doc, kind, [], [], fields)
        lay_out(api, api.structs[match[1]])
    elif flat.startswith("enum"):
        values = re.findall(r"(CAROM_\w+) = (\d+),? *(///<.*)?", written)
        list(api.numbers.values())[-1].values = [Constant(name, int(it), sentence(why)) for name, it, why in values]
    elif match := re.fullmatch(r"typedef struct (\w+) \w+", flat):
        api.handles[match[1]] = Handle(match[1], header, doc)
    elif match := re.fullmatch(r"typedef (\w+) (\w+)", flat):
        api.numbers[match[2]] = Number(match[2], header, doc, match[1])
    elif match := re.fullmatch(r"typedef (.+) \(\*(\w+)\)\((.*)\)", flat):
        api.callbacks[match[2]] = function_of(api, match[2], header, doc, match[1], match[3])
    elif match := re.fullmatch(r"(.+?) (\w+)\((.*)\)", flat):
        api.functions[match[2]] = function_of(api, match[2], header, doc, match[1], match[3])
    else:
        raise Fault(f"{header}: cannot read '{flat[:80]}'")


def read_interface() -> Interface:
    api, seen = Interface(), set()

    def read(path: str) -> None:
        seen.add(path)
        text = (ROOT / "include" / path).read_text("utf-8")
        for included in re.findall(r'#include "(.+)"', text):
            if included not in seen:
                read(included)
        declaration = r"^((?:///.*\n)*)((?:typedef struct \w+|enum) \{(?s:.*?)^\}[^;]*|(?!extern)[a-z][^;]*);"
        for doc, written in re.findall(declaration, text, re.M):
            add_declaration(api, path, sentence(doc), written)

    read("carom/carom.h")
    return api


def as_json(api: Interface, notice: str) -> str:
    """Leaves out what is empty, and gives each member a line, so that a change reads well as a difference."""
    def plain(it: object) -> dict[str, object]:
        return {key: value for key, value in vars(it).items() if key != "declaration" and (value or key == "value")}

    def entry(it: object) -> str:
        head = plain(it)
        key = next((key for key in ("values", "fields", "parameters") if key in head), "")
        members = head.pop(key, None)
        if not isinstance(members, list):
            return json.dumps(head)
        lines = ",\n".join("      " + json.dumps(member, default=plain) for member in members)
        return f'{json.dumps(head)[:-1]}, "{key}": [\n{lines}\n    ]}}'

    groups = [f'  "{name}": [\n    ' + ",\n    ".join(map(entry, group.values())) + "\n  ]"
              for name, group in vars(api).items()]
    return ",\n".join([f'{{\n  "notice": "{notice}"', *groups]) + "\n}\n"
