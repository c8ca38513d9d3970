"""The whole C interface as classes and methods, for the languages that call the shared library: C# and Lua.

Nothing here is refused. A pointer whose meaning the conventions leave open is "raw", and is passed as it is.
"""
from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from .calls import SHAPES, flattened, shape_kinds
from .headers import Function, Interface, Member, Struct
from .names import singular
from .text import bare, pascal

WORLD, TEXTS = "carom_world", "carom_texts"
POINTING = ("in", "array", "out", "new", "in_out", "room")
WRITTEN = ("out", "new", "in_out")
CLASSES = {"carom_balls": "BallSimulation", WORLD: "WorldBase"}


@dataclass
class Method:
    function: Function
    owner: str
    """Empty for a free function."""
    name: str
    """In snake case. Empty for a constructor."""
    parameters: list[Member]
    """One for each of C's."""
    subject: Member | None = None
    fixed: dict[str, int] = field(default_factory=dict)
    """The parameters that this form of the call sets itself. 0 stands for null too."""
    is_single: bool = False
    is_batch: bool = False

    @property
    def edits(self) -> bool:
        return self.subject is not None and not self.subject.const

    @property
    def can_ask_again(self) -> bool:
        """Whether a call with more room gives more of the same answers."""
        return (not self.edits or "retry" in self.function.doc) and "The `each`" not in self.function.doc

    @property
    def doc(self) -> str:
        return "A batch of one. " * self.is_single + self.function.doc.removesuffix(" 2D only.")

    def free(self, *roles: str) -> list[Member]:
        return [it for it in self.parameters
                if it.role in roles and it.name not in self.fixed and it is not self.subject]

    def counted_by(self, count: Member) -> list[Member]:
        """Those that are read come first."""
        return sorted((it for it in self.free(*POINTING) if it.counted_by == count.name),
                      key=lambda it: (it.role not in ("array", "in_out"), it.nullable))

    def total_of(self, capacity: str) -> Member | None:
        return next((it for it in self.free("total", "totals") if it.counted_by == capacity), None)

    def twin_of(self, made: Member) -> Member | None:
        """The answer that gets the same new handle as `made` does, as a body gets its shape."""
        return next((it for it in self.free("out") if made.nullable and f"{it.name}->{made.name}" in self.doc), None)


def item_of(member: Member) -> Member:
    """What it points to, or one item of a fixed array."""
    return replace(member, pointers=max(member.pointers - 1, 0), role="value", length=0, nullable=False)


def is_kept(function: Function) -> bool:
    """Whether the library goes on calling its callbacks, from any thread, which only native code can serve."""
    return re.search(r"\b(is|are) kept", function.doc) is not None and any(
        it.role == "callback" for it in function.parameters)


def settled(function: Function) -> list[Member]:
    """Its parameters, with each array tied to its count. What might be an array is taken for one, which is safe."""
    members = [replace(it) for it in function.parameters]
    sizer = ""
    for before, it in zip([Member("", ""), *members], members):
        if it.type == "size_t" and not it.pointers and it.role == "value":
            if it.name.endswith("capacity"):
                it.role = "capacity"
            elif it.name.endswith("size") and before.pointers and before.type in ("void", "uint8_t"):
                it.role = "count"
        if it.role in ("capacity", "each"):
            sizer = it.name
        elif it.type == "size_t" and it.pointers and (it.role.startswith("total") or before.role == "capacity"):
            it.role, it.counted_by = ("totals" if it.role == "totals" else "total", sizer) if sizer else ("out", "")
        if it.role in ("callback", "context") and is_kept(function):
            it.role = "raw"
        elif it.type == "uint8_t" and it.role == "in" or it.role == "text" and not it.const or (
                it.role == "context" and not it.name.endswith("context")):
            it.type, it.role = "uint8_t", "array" if it.const else "out"
    for at, it in enumerate(members):
        later = [each for each in members[at + 1:] if each.role in ("count", "capacity", "each")]
        after = next((each for each in members[at + 1:] if each.role not in (*WRITTEN, "size")), None)
        counts = [each.name for each in members[:at] if each.role == "count"]
        if it.role in WRITTEN and not it.length and after and later and after is later[0]:
            it.counted_by = after.name
        elif it.role in ("in_out", "array") and not it.counted_by and (later or counts):
            it.counted_by = later[0].name if later else counts[-1]
        if f"`{it.name}` takes one value" in function.doc:
            it.counted_by = ""
        if it.role == "array" and not it.counted_by:
            it.role = "raw"
        # Few callers have any shapes that both sides know.
        it.nullable |= it.role == "array" and it.name.startswith("known")
    return members


def classes(api: Interface) -> dict[str, tuple[str, str]]:
    """By the prefix of its C functions: each class, and the handle that it wraps."""
    found = {bare(name): (CLASSES.get(name, pascal(bare(name))), name) for name in api.handles if name != TEXTS}
    found |= {it.prefix: (it.name, f"carom_shape{it.three}") for it in shape_kinds(api)}
    return found | {"world3": ("World3", WORLD)}


def placed_in_class(api: Interface, function: Function) -> Method:
    name, known, parameters = bare(function.name), classes(api), settled(function)
    first = parameters[0] if parameters and parameters[0].role == "handle" else None
    prefix = max((it for it in known if re.match(rf"{it}3?_", name)), key=len, default="")
    owner, handle = known.get(prefix, ("", ""))
    if prefix:
        name = name[len(prefix) + 2:] + "3" if name[len(prefix)] == "3" else name[len(prefix) + 1:]
    elif first and first.type not in SHAPES:
        owner, handle = known[bare(first.type)]
    elif made := next((it for it in known if name.endswith("_" + it) and parameters[-1].role == "new"), ""):
        return Method(function, known[made][0], name.removesuffix("_" + made), parameters)
    subject = first if first and first.type == handle and not name.startswith(("create", "from_")) else None
    if owner == "WorldBase" and subject:
        is_flat = "2D only." in function.doc or not prefix and any(
            it.type in ("carom_vec2", "carom_placed", "carom_bounds") for it in parameters)
        is_flat = is_flat or f"{function.name}3" in api.functions
        owner = "World3" if name.endswith("3") else "World" if is_flat else owner
        name = name.removesuffix("3")
    results = [it for it in parameters if it.role in WRITTEN]
    is_constructor = owner and name == "create" and [(it.type, it.counted_by) for it in results] == [(handle, "")]
    return Method(function, owner, "" if is_constructor else name, parameters, subject)


def single_of(method: Method) -> Method | None:
    """A batch as a call for one item."""
    counts = method.free("count")
    members = method.counted_by(counts[0]) if [it.name for it in counts] == ["count"] else []
    given = [it for it in members if it.role in ("array", "in_out")]
    is_asked = len(given) < len(members) or method.free("each")
    if not method.name or not given or given[0].type == "uint8_t" or not (is_asked or given[0].name == "ids"):
        return None
    if method.free("capacity", "new"):
        return None

    def alone(it: Member) -> Member:
        if it.role in ("each", "totals"):
            return replace(it, role={"each": "capacity", "totals": "total"}[it.role])
        if it.counted_by != "count":
            return it
        if it.each:
            return replace(it, counted_by="", length=it.each, each=0)
        name = "by" if it.name == "moves" else it.name if it.name == "radians" else re.sub("ies$", "y", it.name)
        name = name if name == "radians" else name.removesuffix("s")
        name = it.name if any(other.name == name for other in method.parameters) else name
        return replace(it, name=name, counted_by="", role="in" if it.role == "array" else it.role)

    return replace(method, name=singular(method.name.replace("bodies", "body")), is_single=True,
                   parameters=[alone(it) for it in method.parameters], fixed={**method.fixed, "count": 1})


def forms_of(method: Method) -> list[Method]:
    if method.function.name == "carom_world_create":
        return [replace(method, owner=owner, fixed={"dimensions": 2 + ("3" in owner)}) for owner in ("World", "World3")]
    if either := re.search(r"`(\w+)` may be null, and it is then the body `(\w+)`", method.doc):
        shaped = [replace(it, nullable=False) if it.name == either[1] else it for it in method.parameters]
        return [replace(method, fixed={either[1]: 0}), replace(method, parameters=shaped, fixed={either[2]: 0})]
    single = single_of(method)
    return [single, replace(method, is_batch=True)] if single else [method]


def is_plumbing(api: Interface, function: Function) -> bool:
    """Whether each language's own runtime stands for it."""
    stem, _, verb = function.name.rpartition("_")
    return (verb == "init" and stem in api.structs or verb == "destroy" and stem in api.handles
            or function.name in ("carom_error_message", "carom_texts_list"))


def methods(api: Interface) -> list[Method]:
    return [form for function in api.functions.values() if not is_plumbing(api, function)
            for form in forms_of(placed_in_class(api, function))]


def destroyer(api: Interface, handle: str) -> str:
    """Empty if such a handle is only lent, or if what was made with it may outlive its wrapper."""
    maker = api.functions.get(f"{handle}_create")
    return f"{handle}_destroy" * (f"{handle}_destroy" in api.functions and not (maker and is_kept(maker)))


def fields_of(api: Interface, struct: Struct) -> Iterator[tuple[str, Member]]:
    """Each field with its path in C. Options may point to "room" for answers, which has a "size" and a "capacity"."""
    found = [(path, replace(it)) for path, it in flattened(api, struct)]
    if len({it.name for _, it in found}) < len(found):
        found = [(it.name, replace(it)) for it in struct.shown()]
    by_name = {it.name: it for _, it in found}
    room = None
    for _, it in found:
        if it.type == "carom_list":
            it.role = "list"
        elif it.role == "value" and it.pointers:
            if it.type == "void" or it.pointers > 1:
                it.role = "context" if it.name == "context" else "raw"
            elif not it.const:
                it.role, room = "room", it
            elif it.type not in api.structs and "count" in by_name:
                it.role, it.counted_by, it.nullable, by_name["count"].role = "array", "count", True, "count"
            else:
                it.role, it.nullable = "in" if it.type in api.structs else "raw", True
        elif room and it.type == "size_t" and it.name.endswith("size"):
            it.role, it.item = "size", room.type
        elif room and it.type == "size_t" and it.name.endswith("capacity"):
            it.role, room.counted_by = "capacity", it.name
    yield from found


def signature_of(api: Interface, callback: Member) -> Function:
    return callback.signature or api.callbacks[callback.type]
