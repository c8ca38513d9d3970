"""The plain part of the Python package: its records, its plain shapes, its plain calls with their stubs, its names."""
from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace

from .calls import (PLACED, SEGMENTS, SHAPES, Call, description, flattened, is_mirrored, plain_calls, pose_name,
                    remark, shape_class, shape_kinds)
from .headers import Interface, Member, Struct, Value
from .names import class_name
from .text import ROOT, bare, cpp_source, joined, paragraph, source

PACKAGE = "bindings/python/carom"

# Written by hand, to take keywords or one id as well as many, or to give up the GIL.
BY_HAND = ("world_remove", "world_set_enabled", "world_set_ignored", "world_detect", "world_commit", "mesh_closed",
           "mesh_set_vertices", "balls_set_options", "world_checksum", "world_find_islands", "world3_find_islands")

# The types that have a form of their own: as they are given out, and as they are taken.
FORMS = {
    "float": ("float", "float"), "double": ("float", "float"), "bool": ("bool", "bool"), "id": ("int", "t.Id"),
    "vec2": ("t.Vec2", "t.Numbers"), "vec3": ("t.Vec3", "t.Numbers"), "quat": ("t.Quat", "t.Numbers"),
    "cell": ("t.Cell", "t.Cell"), "cell3": ("t.Cell3", "t.Cell3"),
    "rotation": ("t.Rotation", "t.Angle"), "pose": ("t.Pose", "t.PoseLike"),
    "pose3": ("t.Pose3", "t.Pose3Like"), "tile_ref": ("t.TileRef", "t.TileRef"), "roles": ("t.Roles", "t.Roles"),
}
# Structs that have no class, since they are rows of an array or are written as tuples.
NO_CLASS = ("rect", "segment", "segment3", "pair", "index_pair", "matrix3", "transform3")
# Classes that are mostly made by the user, and so are typed by what they take.
INPUTS = ("Part", "Part3", "Tile", "MapObject")
WITH_DEFAULTS = (*INPUTS, "Footing", "Footing3")
# Fields come in C's order, but for those that these classes began with.
FIRST_FIELDS = {
    "Body": "shape position angle filter is_static sensor enabled group user_data",
    "Body3": "shape position rotation filter is_static sensor enabled group user_data",
    "Ball": "position velocity radius mass restitution filter",
    "BallSettings": "bounds",
    "Tile": "shape position angle one_way roles",
    "Contact": "a b normal depth point part_a part_b sensor tile fraction wedged",
}
HANDLES = {"WorldBase": "AnyWorldHandle", "World": "WorldHandle", "World3": "World3Handle",
           "BallSimulation": "BallsHandle"}


def records(api: Interface) -> list[Struct]:
    return [it for it in api.structs.values() if is_mirrored(api, it) and not class_name(it.name).endswith("Options")
            and bare(it.name) not in (*FORMS, *NO_CLASS)]


def fields_of(api: Interface, struct: Struct) -> list[Member]:
    first = FIRST_FIELDS.get(class_name(struct.name), "").split()
    members = [member for _, member in flattened(api, struct)]
    if struct.name == "carom_footing":
        # C's cannot grow, so there these lie beside it.
        members.append(replace(api.structs["carom_footing3"].fields[-1], type="carom_sighting"))
    return sorted(members, key=lambda it: first.index(it.name) if it.name in first else len(first))


def is_optional(member: Member) -> bool:
    return bool(member.flag) or member.nullable or "or unset" in member.doc


def type_of(api: Interface, member: Member, taken: bool, module: str = "") -> str:
    if bare(member.type) in FORMS:
        name = FORMS[bare(member.type)][taken]
    else:
        name = module + class_name(member.type) if member.type in (*api.structs, *SHAPES) else "int"
    return (f"list[{name}]" if member.length else name) + " | None" * is_optional(member)


def literal(api: Interface, member: Member, value: Value) -> str:
    kind = bare(member.type)
    if is_optional(member):
        return "None"
    if member.length:
        return "[]"
    if isinstance(value, list):
        if kind in ("vec2", "vec3", "quat", "cell", "cell3"):
            return str(tuple(value))
        return "0" if kind == "id" else type_of(api, member, False) + "()"
    if kind == "roles":
        return f"t.Roles({joined(str(bool(int(value) & bit)) for bit in (1, 2, 4))})"
    return str(bool(value)) if kind == "bool" else hex(int(value)) if value > 1 << 30 else str(value)


def docstring(text: str, indent: str = "    ") -> list[str]:
    return paragraph(text, indent, '"""', "", '"""')


def classes(api: Interface) -> Iterator[str]:
    yield "from __future__ import annotations\n\nfrom dataclasses import dataclass"
    yield "from typing import NamedTuple, TypeAlias, Union\n\nfrom . import _core\nfrom . import _types as t\n"
    kinds = shape_kinds(api)
    for kind in kinds:
        if kind.maker:
            # Not tuples, so that a Circle never equals a Sphere.
            yield f"\n@dataclass(frozen=True, slots=True)\nclass {kind.name}:"
            yield from docstring(kind.maker.doc)
            for member in kind.members():
                name = {"from": "start", "to": "end"}.get(member.name, member.name)
                yield f"    {name}: {type_of(api, member, True)}"
            yield ""
    yield ""
    for three in ("", "3"):
        names = (it.name if it.maker else f'"_core.{it.name}"' for it in kinds if it.three == three)
        yield f"Shape{three}: TypeAlias = Union[{joined(names)}]"
    yield ""
    for struct in records(api):
        name, members = class_name(struct.name), fields_of(api, struct)
        has_defaults = struct.kind != "record" and (name in WITH_DEFAULTS or any(it.default for it in members))
        yield f"\nclass {name}(NamedTuple):"
        yield from docstring(description(struct))
        for member in members:
            is_needed = not has_defaults or member.type in SHAPES and not member.nullable
            default = "" if is_needed else " = " + literal(api, member, api.default_of(member))
            yield f"    {member.name}: {type_of(api, member, name in INPUTS)}{default}"
            yield from docstring(remark(member).split("Default:")[0].strip())
        yield ""


def record_lists(api: Interface) -> Iterator[str]:
    yield '#pragma once\n#include "record.hpp"\n\nnamespace carom::python {\n'
    kinds = shape_kinds(api)
    listed = [(kind.name, kind.members()) for kind in kinds if kind.maker]
    for name, members in listed + [(class_name(it.name), fields_of(api, it)) for it in records(api)]:
        yield f"CAROM_RECORD({name}, {joined('it.' + member.name for member in members)});"
    yield ""
    for three in ("", "3"):
        yield f"using ShapeKinds{three} = Kinds<{joined(it.name for it in kinds if it.three == three)}>;"
    yield "\n}  // namespace carom::python"


def calls_of(api: Interface) -> list[Call]:
    """Also by hand are a batch of shapes, for which one will do, and a block of rows, whose array has the width."""
    return [it for call in plain_calls(api, "python", BY_HAND) for it in call.variants()
            if not any(member.role == "array" and member.type in SHAPES + PLACED or member.name == "width"
                       for member in it.inputs)]


def arguments(api: Interface, member: Member) -> list[tuple[str, str, str]]:
    """The name, the C++ type and the Python type of each argument that stands for a C parameter."""
    name, three = member.name, "3" * ("3" in member.type)
    cpp = class_name(member.type) if member.type.startswith("carom_") else api.number_of(member.type)
    cpp = {"Bool": "bool", "Bits": "std::uint32_t"}.get(cpp, f"std::{cpp}" if cpp.endswith("_t") else cpp)
    if member.role == "array":
        return [(name, f"std::span<const {cpp}>", "ArrayLike")]
    if member.type == "carom_query_filter":
        return [(name, "const py::object&", "t.QueryFilter | None = None")]
    if member.type in PLACED:
        kind = shape_class(api, member)
        return [(name, f"const {kind}&", ("r." if kind.startswith("Shape") else "_core.") + kind),
                (pose_name(member), f"const Pose{three}&", f"t.Pose{three}Like")]
    if member.type in SEGMENTS:
        return [(end, f"Vec{three or 2}", "t.Numbers") for end in ("start", "end")]
    if member.type == "carom_pair":
        return [(body, "BodyId", "t.Id") for body in "ab"]
    taken = {"carom_bounds": "t.Region", "carom_bounds3": "t.Region", "carom_filter": "tuple[int, int]"}
    return [(name, f"const {cpp}&" if member.type in SHAPES else cpp,
             taken.get(member.type) or type_of(api, member, True, "r."))]


def body(api: Interface, call: Call, cpp_name: str) -> Iterator[str]:
    inputs = [it for it in call.inputs if it.type != "carom_query_filter"]
    only = "only" * (len(inputs) < len(call.inputs))
    is_shape = call.owner and call.owner not in HANDLES

    def invoke(room: str = "", item: str = "", name: str = cpp_name) -> str:
        given = ("{start, end}" if it.type in SEGMENTS and it.role != "array" else
                 joined(each[0] + item * (it.role == "array") for each in arguments(api, it)) for it in inputs)
        return f"{'self.' if is_shape else 'it->' if call.owner else 'carom::'}{name}({joined([*given, room, only])})"

    def asked(rooms: str, made: str) -> str:
        return f"[&]({joined([rooms, 'auto& only' if only else 'auto&'])}) {{ return {made}; }}"

    is_asked = only or call.form not in ("none", "one")
    if is_asked:
        yield "Asking asking(filter);" if only else "Asking asking;"
    if call.owner in HANDLES:
        yield f"const Use<{'const ' * (not call.edits)}{call.owner}> it(self);"
    struct = api.structs.get(call.answer.type) if call.answer else None
    answer, count = class_name(struct.name) if struct else "std::uint8_t", inputs and f"{inputs[0].name}.size()"
    if call.form == "list":
        yield f"return asking.all<{answer}>({asked('auto room', invoke('room'))});"
    elif call.form == "each":
        answer = f"std::optional<{answer}>" if struct and struct.has("found") else answer
        yield f"return {'array' if struct else 'bools'}_from(asking.one_each<{answer}>({count}, " \
              f"{asked('auto room', invoke('room'))}));"
    elif call.form == "shares":
        yield f"return asking.all_of_each<{answer}>({count}, {asked('auto room, auto totals', invoke('room, totals'))},"
        yield f"    {asked('std::size_t i, auto room', invoke('room', '[i]', cpp_name.replace('rays', 'ray')))});"
    elif is_asked:
        yield f"return asking({asked('', invoke())});"
    elif is_shape or call.name.startswith(("set_", "teleport")) and all(it.role != "array" for it in inputs):
        # A shape has no lock but the GIL, and a setter takes less time than winning the GIL back would.
        yield f"return must({invoke()});"
    else:
        yield f"return must(without_gil([&] {{ return {invoke()}; }}));"


def wrappers(api: Interface) -> Iterator[str]:
    yield '#include "questions.hpp"\n\nnamespace carom::python {\n\nvoid bind_plain_calls(py::module_& module) {'
    in_cpp = {it.function.name: it for it in plain_calls(api, "cpp", ())}
    for call in calls_of(api):
        given = [each for member in call.inputs for each in arguments(api, member)]
        cpp, handle = in_cpp[call.function.name], HANDLES.get(call.owner, call.owner)
        cpp = (cpp.single() if call.is_single else None) or cpp
        self = f"{'const ' * (call.owner in HANDLES or not call.edits)}{handle}& self" * bool(call.owner)
        target = f'bound<{handle}>(module, "{call.owner}")' if call.owner else "module"
        yield f'  {target}.def("{call.name}", []({joined([self, *(f"{it[1]} {it[0]}" for it in given)])}) {{'
        yield from ("    " + line for line in body(api, call, cpp.name))
        yield "  " + joined(["}", *(f'"{it[0]}"_a' + " = py::none()" * ("= None" in it[2]) for it in given)]) + ");"
    yield "}\n\n}  // namespace carom::python"


def stub(api: Interface, call: Call, indent: str) -> Iterator[str]:
    struct = api.structs.get(call.answer.type) if call.answer else None
    one = type_of(api, call.answer, False, "r.") if call.answer else "None"
    result = {"list": f"list[{one}]", "shares": "t.Lists", "each": "t.Records" if struct else "NDArray[np.bool_]",
              "one": one + " | None" * bool(struct and struct.has("found")), "none": "None"}[call.form]
    given = (f"{name}: {kind}" for member in call.inputs for name, _, kind in arguments(api, member))
    yield f"{indent}def {call.name}({joined(['self' * bool(indent), *given])}) -> {result}:" + " ..." * call.is_single
    yield from docstring(call.summary, indent + "    ")


def stubs(api: Interface) -> Iterator[str]:
    yield "# What _core has besides that which its own stubs spell out. There is no such module when a program runs."
    yield "from typing import overload\n\nimport numpy as np\nfrom numpy.typing import ArrayLike, NDArray\n"
    yield "from . import _core\nfrom . import _generated_records as r\nfrom . import _types as t\n"
    calls = calls_of(api)
    free = [it for it in calls if not it.owner]
    for name in dict.fromkeys(it.name for it in free):
        same = [it for it in free if it.name == name]
        for call in same:
            yield from ["@overload"] * (len(same) > 1)
            yield from stub(api, call, "")
    for owner in dict.fromkeys(it.owner for it in calls if it.owner):
        yield f"\nclass {owner}Calls:"
        yield from (line for call in calls if call.owner == owner for line in stub(api, call, "    "))


def exports(api: Interface) -> Iterator[str]:
    def nodes(file: str) -> list[ast.stmt]:
        return ast.parse((ROOT / PACKAGE / file).read_text("utf-8")).body

    def defined(file: str) -> set[str]:
        return {it.name for it in nodes(file) if isinstance(it, (ast.ClassDef, ast.FunctionDef)) and it.name[0] != "_"}

    in_io = {alias.name for it in nodes("io.py") if isinstance(it, ast.ImportFrom) for alias in it.names}
    core = {it for it in defined("_core.pyi") - in_io if not it.startswith("property_")}
    plain = {it.name for it in shape_kinds(api) if it.maker} | {class_name(it.name) for it in records(api)}
    modules = {"_core": core | {it.name for it in calls_of(api) if not it.owner} | {"__version__"},
               "_errors": defined("_errors.py"), "_generated_records": plain | {"Shape", "Shape3"},
               "_types": defined("_types.py")}
    yield '"""Collision detection for games."""\nfrom . import io'
    yield from (f"from .{module} import ({joined(sorted(names))})" for module, names in modules.items())
    yield "\n__all__ = [" + joined(f'"{it}"' for it in sorted({"io"}.union(*modules.values()))) + "]"


def files(api: Interface) -> dict[str, str]:
    return {"bindings/python/src/generated_records.hpp": cpp_source(record_lists(api)),
            "bindings/python/src/generated_calls.cpp": cpp_source(wrappers(api)),
            f"{PACKAGE}/_generated_records.py": source("#", classes(api)),
            f"{PACKAGE}/_generated_calls.pyi": source("#", stubs(api)),
            f"{PACKAGE}/__init__.py": source("#", exports(api))}
