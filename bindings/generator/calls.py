"""What the C interface means in terms of classes: its shapes, the structs that mirror C++'s, and its plain calls."""
from __future__ import annotations

import re
from dataclasses import dataclass, replace

from .headers import Function, Interface, Member, Struct
from .names import C_PLUMBING, C_STRUCTS, ONLY_BATCHES, RENAMED, singular
from .text import bare, pascal

SHAPES = ("carom_shape", "carom_shape3")
PLACED = ("carom_placed", "carom_placed3")
SEGMENTS = ("carom_segment", "carom_segment3")
HOST = ("carom_allocator", "carom_jobs")
FILE_HEADERS = ("carom/c/io.h", "carom/c/maps.h")
SIDES = ("width", "height", "depth")

# These take their arguments in another order, or of other kinds, than the C function's form suggests.
IRREGULAR = ("quat_about", "overlap_area", "first_overlap", "world_find_nearest", "world3_find_nearest",
             "world_contains", "balls_contains", "balls_remove", "balls_hits", "balls_get_options",
             "dot", "dot3", "cross", "cross3", "length", "length3", "normalise", "normalise3", "snapshot_checksum")


@dataclass
class ShapeKind:
    name: str
    """The class."""
    prefix: str
    """Of its C functions."""
    three: str
    """"3" in 3D, else empty."""
    constant: str
    value: int
    maker: Function | None
    """Set for a plain shape, which is nothing but the numbers that it is made from."""

    def members(self) -> list[Member]:
        """Of a plain shape. A `size` stands for its width, height and depth."""
        assert self.maker
        given = self.maker.parameters[:-1]
        return [side for it in given
                for side in ([Member(name, "float") for name in SIDES] if it.name == "size" else [it])]


def place_in_info(member: Member) -> str:
    """Where carom_shape_info has a plain shape's member."""
    return f"size.{'xyz'[SIDES.index(member.name)]}" if member.name in SIDES else member.name


def shape_kinds(api: Interface) -> list[ShapeKind]:
    kinds: list[ShapeKind] = []
    for three in ("", "3"):
        for constant in api.numbers[f"carom_shape{three}_kind"].values:
            prefix = constant.name.split("_", 2)[2].lower()
            prefix += "3" if any(it.prefix == prefix for it in kinds) else ""
            maker = api.functions.get(f"carom_{prefix}_create")
            is_plain = maker and all(it.role == "value" for it in maker.parameters[:-1])
            kinds.append(ShapeKind(pascal(prefix), prefix, three, constant.name, constant.value,
                                   maker if is_plain else None))
    return kinds


def is_mirrored(api: Interface, struct: Struct) -> bool:
    """Whether C++ has a struct with members of the same names."""
    if struct.header in FILE_HEADERS or bare(struct.name) in C_STRUCTS or struct.name.endswith("_info"):
        return False
    return all(it.role != "callback" and (not it.pointers or it.type in SHAPES + HOST) for it in struct.fields)


def flattened(api: Interface, struct: Struct, always: bool = False) -> list[tuple[str, Member]]:
    """The fields as other languages have them, each with its path in C: a shape's pose is a position and a turn."""
    has_shape = any(it.type in SHAPES + PLACED for it in struct.fields)
    found = []
    for member in struct.shown():
        if member.type in PLACED or member.name == "pose" and (has_shape or always):
            for path, inner in flattened(api, api.structs[member.type]):
                offsets = [sum(pair) for pair in zip(member.offsets, inner.offsets)]
                found.append((f"{member.name}.{path}", replace(inner, offsets=offsets)))
        else:
            found.append((member.name, member))
    return found


def owner_of(api: Interface, function: Function) -> tuple[str, str]:
    """The class whose member it is, if any, and its name there."""
    name = bare(function.name)
    owners = {"world": "World" if function.doc.endswith("2D only.") else "WorldBase", "world3": "World3",
              "balls": "BallSimulation", "map": "Map", "snapshot": "Snapshot",
              **{it.prefix: it.name for it in shape_kinds(api)}}
    for prefix, owner in owners.items():
        if name.startswith(prefix + "_"):
            return owner, name[len(prefix) + 1:]
    return "", name.removesuffix("3")


def names_in(api: Interface, function: Function, language: str) -> list[str]:
    """What it is called in "cpp", "python" or "javascript", in snake case."""
    if bare(function.name) in RENAMED:
        return str(getattr(RENAMED[bare(function.name)], language)).split()
    return [] if C_PLUMBING.fullmatch(bare(function.name)) else [owner_of(api, function)[1]]


@dataclass
class Call:
    """A function that takes values and arrays, and gives at most one kind of answer."""
    function: Function
    owner: str
    name: str
    inputs: list[Member]
    answer: Member | None
    form: str
    """"none", "one" or "list"; or for a batch of questions, "each" for one answer each and "shares" for many."""
    is_batch: bool
    is_single: bool = False
    """A batch of one item, taken and answered as a value."""

    @property
    def edits(self) -> bool:
        return bool(self.owner) and not self.function.parameters[0].const

    @property
    def summary(self) -> str:
        return "" if self.is_single else self.function.doc.removesuffix(" 2D only.")

    def single(self) -> Call | None:
        if not self.is_batch or bare(self.function.name) in ONLY_BATCHES:
            return None
        inputs = [replace(it, role="in", name="by" if it.name == "moves" else singular(it.name))
                  if it.role == "array" else it for it in self.inputs]
        form = {"each": "one", "shares": "list"}.get(self.form, self.form)
        return replace(self, name=singular(self.name), inputs=inputs, form=form, is_batch=False, is_single=True)

    def variants(self) -> list[Call]:
        """For a language without overloads, in which a batch whose name has no plural ends in _many."""
        one = self.single()
        return [one, replace(self, name=self.name + "_many" * (one.name == self.name))] if one else [self]


def plain_call(api: Interface, function: Function, language: str) -> Call | None:
    owner, names = owner_of(api, function)[0], names_in(api, function, language)
    if len(names) != 1 or function.header in FILE_HEADERS or bare(function.name) in IRREGULAR:
        return None
    if owner and function.parameters[0].role != "handle":
        return None
    given = function.parameters[bool(owner):]
    inputs = [it for it in given if it.role in ("value", "in", "array")]
    answers = [it for it in given if it.role == "out"]
    roles = [it.role for it in given]
    if len(answers) > 1 or roles.count("count") > 1 or {"handle", "text", "callback", "in_out", "new"} & set(roles):
        return None
    if answers and answers[0].pointers > 1:
        return None
    for member in inputs:
        struct = api.structs.get(member.type)
        is_optional = member.type == "carom_query_filter" or member.type.endswith("_options")
        if member.each or not is_optional and (member.nullable or struct and struct.kind == "settings"):
            return None
    arrays = [it for it in inputs if it.role == "array"]
    answer = answers[0] if answers else None
    form = {"": "one", "capacity": "list", "each": "shares"}.get(answer.counted_by, "each") if answer else "none"
    if answer and form != "one":
        struct = api.structs.get(answer.type)
        is_record = struct is not None and struct.kind == "record"
        if not (is_record or answer.type == "carom_bool") or bool(arrays) != (form != "list") or not inputs:
            return None
    is_batch = form in ("each", "shares") or bool(arrays) and arrays[0].name == "ids"
    return Call(function, owner, names[0], inputs, answer, form, is_batch)


def plain_calls(api: Interface, language: str, by_hand: tuple[str, ...]) -> list[Call]:
    calls = (plain_call(api, it, language) for name, it in api.functions.items() if bare(name) not in by_hand)
    return [call for call in calls if call]


def pose_name(shape: Member) -> str:
    return f"pose_{shape.name}" if shape.name in ("a", "b") else "pose"


def shape_class(api: Interface, placed: Member) -> str:
    """A placed shape that is named after a kind, such as `mesh`, must be of that kind."""
    return next((it.name for it in shape_kinds(api) if it.prefix == placed.name), "Shape" + "3" * ("3" in placed.type))


def description(struct: Struct) -> str:
    text = re.sub(r"^A record( of|:) ", "", struct.doc)
    return text[0].upper() + text[1:]


def remark(member: Member) -> str:
    """A field's contract as a sentence, less any that speak of C."""
    text = " ".join(it for it in re.split(r"(?<=\.) ", member.doc) if "carom_" not in it.lower())
    return text and text[0].upper() + text[1:] + "." * (not text.endswith("."))
