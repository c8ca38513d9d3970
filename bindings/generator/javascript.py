"""The plain part of the npm package: struct layouts for wasm32, their types, the shapes' kinds, and the plain calls."""
from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from .calls import (HOST, PLACED, SEGMENTS, SHAPES, Call, ShapeKind, description, flattened, is_mirrored,
                    place_in_info, plain_calls, pose_name, remark, shape_class, shape_kinds)
from .headers import Interface, Member, Struct, Value
from .names import class_name
from .text import Fault, bare, camel, hand_written, joined, paragraph, source

FOLDER = "bindings/js/src"

# Written by hand, to take one id as well as many, to have a default, or to be a property.
BY_HAND = ("world_remove", "world_set_enabled", "world_set_ignored", "balls_set_options", "world_checksum",
           "balls_checksum")

NUMBERS = {"float": "f32", "double": "f64", "int32_t": "i32", "uint32_t": "u32", "size_t": "u32", "uint16_t": "u16",
           "uint8_t": "u8", "uint64_t": "u53"}
INTEGERS = {"uint8_t": "Uint8Array", "uint16_t": "Uint16Array", "uint32_t": "Uint32Array"}
# The types that have a form of their own: the codec, and the type as it is given out and as it is taken.
FORMS = {
    "bool": ("C.bool", "boolean", "boolean"), "bits": ("C.bits", "number", "number"), "id": ("C.id", "T.Id", "T.Id"),
    "role": ("F.choice(ROLE)", "T.Role", "T.Role"), "roles": ("F.choices(ROLE)", "T.Role[]", "readonly T.Role[]"),
    "isa": ("F.choice(ISA)", "T.Isa", "T.Isa"), "rotation": ("F.angle", "T.Rotation", "T.Angle"),
    "shape": ("F.shape", "Shape", "Shape"), "shape3": ("F.shape3", "Shape3", "Shape3"),
}
# Structs whose types are written by hand, or go by another name.
TYPES = {"bounds": "Bounds", "bounds3": "Bounds<T.Vec3>", "cell": "Vec2", "cell3": "Vec3", "rect": "Rect",
         "event": "TouchEvent", "mesh_options": "ModelOptions"}
# Structs that only the hand-written code sees, besides those that are not mirrored.
INTERNAL = ("pose", "pose3", "segment", "segment3", "pair", "index_pair", "matrix3", "transform3", "frame_ball")
ALSO_PUBLIC = ("query_filter", "tile_layer", "mesh_tag", "scene_group", "mesh_options",
               "height_field_options", "height_image_options")
BASES = {"WorldBase": "Held", "World": "SpatialWorld<2>", "World3": "SpatialWorld<3>",
         "BallSimulation": "Held"}
NAMESPACES = {"A": "arrays", "C": "codecs", "F": "forms", "L": "generated_layouts", "P": "placing", "Q": "questions"}


def type_name(name: str) -> str:
    return TYPES.get(bare(name), class_name(name))


def is_public(api: Interface, struct: Struct) -> bool:
    return bare(struct.name) in ALSO_PUBLIC or is_mirrored(api, struct) and bare(struct.name) not in INTERNAL


def structs(api: Interface) -> list[Struct]:
    return [it for it in api.structs.values() if bare(it.name) not in FORMS]


def is_taken(struct: Struct) -> bool:
    """Whether users write it, and may leave out what has a default."""
    has_shape = any(it.type in SHAPES + PLACED for it in struct.fields)
    return struct.kind == "settings" or struct.kind == "value" and has_shape


def fields_of(api: Interface, struct: Struct) -> list[Member]:
    """The module has one thread, and its own heap. An array has its own count."""
    has_counts = struct.kind == "record" and not any(it.length and it.counted_by for it in struct.fields)
    return [it for _, it in flattened(api, struct, always=True)
            if it.type not in HOST and it.name != "threads" and (has_counts or it.role != "count")]


def floats_in(api: Interface, name: str) -> int:
    """How many floats a type is, if it is nothing else."""
    counts = [floats_in(api, it.type) for it in api.structs[name].fields] if name in api.structs else [name == "float"]
    return sum(counts) if all(counts) else 0


def form_of(api: Interface, name: str, taken: bool) -> tuple[str, str]:
    """The codec and the type of one item."""
    if bare(name) in FORMS:
        return FORMS[bare(name)][0], FORMS[bare(name)][1 + taken]
    if name == "char":
        return "C.text", "string"
    if name in api.structs:
        kind = ("T." if is_public(api, api.structs[name]) else "L.") + type_name(name)
        return f"L.{camel(bare(name))}", kind + " | null" * (name == "carom_tile_ref" or api.structs[name].has("found"))
    return f"C.{NUMBERS.get(api.number_of(name), 'u32')}", "number"


def field_form(api: Interface, struct: Struct, member: Member) -> tuple[str, str]:
    taken, at = is_taken(struct), member.offsets[0]
    codec, kind = form_of(api, member.type, taken)
    others = {it.name: it.offsets[0] - at for it in struct.fields}
    if member.role == "callback" and others.get("context") == 4:
        signature = member.signature or api.callbacks[member.type]
        letters = "".join("j" if it.type == "uint64_t" else "i" for it in signature.parameters)
        return f'F.callback("i{letters}")', "T.Accept" if member.type == "carom_accept_fn" else "CallableFunction"
    if member.length:
        many = f"C.tuple({codec}, {member.length})"
        codec, kind = f"F.sliced({many}, {others[member.counted_by]})" if member.counted_by else many, f"{kind}[]"
    elif member.role == "array" and struct.kind != "record":
        if member.type == "carom_id":
            return "F.ids", "T.Ids"
        if member.type in INTEGERS:
            return f"F.integers({INTEGERS[member.type]})", "T.Integers"
        width = floats_in(api, member.type)
        return (f"F.floats({width})", "T.Floats") if width else (f"C.counted({codec})", f"readonly {kind}[]")
    elif member.pointers and member.type not in (*SHAPES, "char") or member.role in ("array", "callback"):
        return "C.u32", "number"
    if member.flag:
        return f"F.optional({codec}, {others[member.flag]})", f"{kind} | null"
    if struct.name == "carom_trigger_event":
        return codec, kind.removesuffix(" | null")
    return (f"F.orNull({codec})", f"{kind} | null") if member.nullable else (codec, kind)


def comment(text: str, indent: str = "") -> list[str]:
    return paragraph(re.sub(r"`\w+`", lambda name: camel(name[0]), text), indent, "/** ", " * ", " */")


def interface(api: Interface, struct: Struct) -> Iterator[str]:
    yield from comment(description(struct)) if is_public(api, struct) else ()
    yield f"export interface {type_name(struct.name)} {{"
    for member in fields_of(api, struct):
        is_optional = is_taken(struct) and (member.type not in SHAPES or member.nullable)
        yield from comment(remark(member), "  ") if is_public(api, struct) else ()
        yield f"  {camel(member.name)}{'?' * is_optional}: {field_form(api, struct, member)[1]};"
    yield "}\n"


def types(api: Interface) -> Iterator[str]:
    codes = [it.name.removeprefix("CAROM_").lower() for it in api.numbers["carom_status"].values[1:]]
    yield "/** The codes of errors, from status 1 on. @internal */"
    yield "export const STATUS_CODES = [" + joined(f'"{it}"' for it in codes) + "] as const;"
    yield "export type StatusCode =\n" + "\n".join(f'  | "{it}"' for it in codes) + ";\n"
    for struct in structs(api):
        if is_public(api, struct) and bare(struct.name) not in ("bounds", "bounds3", "cell", "cell3"):
            yield from interface(api, struct)


def literal(api: Interface, member: Member, value: Value) -> str:
    if not isinstance(value, list):
        return str(value)
    names = ("cos", "sin") if member.type == "carom_rotation" else [it.name for it in api.structs[member.type].fields]
    return "{ " + joined(f"{name}: {item}" for name, item in zip(names, value)) + " }"


def reader(api: Interface, struct: Struct) -> str:
    """For a result that is only numbers, the last argument of C.struct: a function that reads it with no loop."""
    members = fields_of(api, struct)
    if not is_public(api, struct) or is_taken(struct) or any(it.pointers or it.flag or it.counted_by for it in members):
        return ""
    lines = []
    for member in members:
        codec, at = form_of(api, member.type, False)[0], member.offsets[0]
        items = joined(f"{codec}.read(view, at + {at} + {i} * {codec}.size)" for i in range(member.length or 0))
        lines.append(f"  {camel(member.name)}: {f'[{items}]' if items else f'{codec}.read(view, at + {at})'},\n")
    return f", (view, at) => ({{\n{''.join(lines)}}})" * all("F.choice" not in it for it in lines)


def layouts(api: Interface) -> Iterator[str]:
    for name, prefix in (("role", "CAROM_"), ("isa", "CAROM_ISA_"), ("uses", "CAROM_")):
        values = (f"{camel(it.name.removeprefix(prefix).lower())}: {it.value}"
                  for it in api.numbers[f"carom_{name}"].values)
        yield f"export const {name.upper()} = {{ {joined(values)} }};"
    yield ""
    for struct in structs(api):
        if not is_public(api, struct):
            yield from (line.replace("L.", "") for line in interface(api, struct))
        members, kind = fields_of(api, struct), form_of(api, struct.name, False)[1].removesuffix(" | null")
        kinds = f"Required<{kind}>, {kind}" if is_taken(struct) else kind
        listed = "".join(f"  {camel(it.name)}: [{it.offsets[0]}, {field_form(api, struct, it)[0]}],\n"
                         for it in members)
        codec = f"C.struct<{kinds}>({struct.sizes[0]}, {{\n{listed}}}{reader(api, struct)})"
        if struct.kind == "settings":
            codec = f'C.settings("{bare(struct.name)}", {codec})'
        elif is_taken(struct):
            defaults = (f"{it.name}: {literal(api, it, api.default_of(it))}" for it in members if not it.pointers)
            # A body will do where a part is wanted, and so will a map's object.
            wider = {"carom_placed": "body, tileObject", "carom_placed3": "body3"}.get(struct.name, "")
            codec = f"F.withDefaults({codec}, {{ {joined(defaults)} }}, (): C.AnyCodec[] => [{wider}])"
        for member in struct.fields:
            if member.role == "found" or (struct.name, member.name) == ("carom_tile_ref", "tile"):
                codec = f"F.ifSet({codec}, {member.offsets[0]}, {form_of(api, member.type, False)[0]})"
        yield f"export const {camel(bare(struct.name))} = {codec};\n".replace("L.", "")


def outer_form(api: Interface, name: str, taken: bool) -> tuple[str, str]:
    """form_of() for a call's own argument or answer, where a pose is its position with one more key."""
    is_pose = bare(name) in ("pose", "pose3")
    return (f"P.{bare(name)}", f"T.{class_name(name)}") if is_pose else form_of(api, name, taken)


def word(api: Interface, member: Member, name: str) -> str:
    """A value as WebAssembly takes it: a number itself, and a struct by its address."""
    if member.type in api.structs or member.type in SHAPES:
        return f'C.put({outer_form(api, member.type, True)[0]}, {name}, "{camel(member.name)}")'
    check = {"float": "real", "int32_t": "signed", "carom_bool": "flag", "uint64_t": "wide"}.get(member.type, "whole")
    most = {"uint16_t": "0xffff", "uint8_t": "0xff", "carom_bits": "0xffffffff, -0x80000000"}.get(member.type, "")
    return f"C.{check}({joined([name, chr(34) + camel(member.name) + chr(34), most])})"


def argument(api: Interface, member: Member) -> tuple[str, str]:
    """The parameters that stand for one of C's, and how to pass them. An array gives its address and its count."""
    name, three = camel(member.name), "3" * ("3" in member.type)
    codec, kind = outer_form(api, member.type, True)
    if member.role == "array":
        if member.type in ("carom_id", "carom_pair"):
            return f"{name}: T.Ids", f'A.putIds({name}, "{name}", {1 + (member.type == "carom_pair")})'
        if width := floats_in(api, member.type):
            return f"{name}: T.Floats", f'A.putFloats({name}, {width}, "{name}")'
        if member.type in INTEGERS:
            return f"{name}: T.Integers", f'A.putIntegers({INTEGERS[member.type]}, {name}, 1, "{name}")'
        return f"{name}: readonly {kind}[]", f'A.putItems({codec}, {name}, "{name}")'
    if member.type == "carom_query_filter":
        return f"{name}?: {kind}", f"Q.putFilter({name})"
    if member.nullable:
        return f"{name}?: {kind}", f"{name} === undefined ? 0 : {word(api, member, name)}"
    if member.type in PLACED:
        pose = camel(pose_name(member))
        return f"{name}: {shape_class(api, member)}, {pose}: T.Pose{three}", f'P.place{three}({name}, {pose}, "{name}")'
    if member.type in SEGMENTS:
        return f"from: T.Vec{three or 2}, to: T.Vec{three or 2}", f"C.putEnds(L.vec{three or 2}, from, to)"
    if member.type == "carom_pair":
        return "a: T.Id, b: T.Id", f'C.putAll(C.id, [a, b], "{name}")'
    return f"{name}: {kind}", word(api, member, name)


def result_of(api: Interface, call: Call) -> str:
    if not call.answer:
        return "void"
    kind = outer_form(api, call.answer.type, False)[1]
    found = kind.removesuffix(" | null")
    return {"one": kind + "[]" * bool(call.answer.length), "list": f"{found}[]", "shares": f"Lists<{found}>",
            "each": "Uint8Array" if kind == "boolean" else f"Table<{kind}>"}[call.form]


def answering(api: Interface, call: Call, answer: Member, given: str) -> str:
    """Calls C with the `given` arguments and room for the answer, and reads that."""
    codec = outer_form(api, answer.type, False)[0]
    is_record = any(it.role == "size" for it in call.function.parameters)
    if call.form == "one":
        codec = f"C.tuple({codec}, {answer.length})" if answer.length else codec
        return f"C.{'record' if is_record else 'answer'}({codec}, {given})"
    if call.form == "each":
        return f"Q.oneEach({codec}, count, {given})" if is_record else f"Q.yesOrNo(count, {given})"
    if call.form == "list":
        return f"C.records({codec}, {given}) as {result_of(api, call)}"
    question = form_of(api, call.inputs[0].type, True)[0]
    return f"Q.manyEach({codec}, {question}.size, 4, {given}) as {result_of(api, call)}"


def routine(api: Interface, call: Call, name: str) -> Iterator[str]:
    """From the name of a method or a function to its last brace."""
    yield f"{name}({joined(argument(api, it)[0] for it in call.inputs)}): {result_of(api, call)} {{"
    inputs, steps, words = iter(call.inputs), list[str](), []
    for parameter in call.function.parameters:
        if parameter.role == "count":
            words.append("1" if call.is_single else "count")
        elif parameter.role in ("value", "in", "array"):
            member = next(inputs)
            passed = argument(api, member)[1]
            if member.role == "array" and not steps:
                steps, passed = [f"const [address, count] = {passed};"], "address"
            elif member.role == "array":
                passed = f'A.sized({passed}, count, "{camel(member.name)}")'
            words.append(passed)
    function = f'"{bare(call.function.name)}"'
    if call.answer:
        opening = "return scoped(() =>"
        made = answering(api, call, call.answer, joined([function, "this.reading()" * bool(call.owner), *words]))
    else:
        opening, made = f"this.edit({function}, () =>", f"[{joined(words)}]"
    yield f"  {opening} {{\n      {steps[0]}\n      return {made};\n    }});" if steps else f"  {opening} {made});"
    yield "}"


def functions(api: Interface, calls: list[Call]) -> Iterator[str]:
    for name in dict.fromkeys(it.name for it in calls):
        same, name = [it for it in calls if it.name == name], camel(name)
        if len(same) == 1:
            yield from [*comment(same[0].summary), *routine(api, same[0], f"export function {name}"), ""]
            continue
        bodies = [list(routine(api, it, f"function {name}{dimensions}")) for it, dimensions in zip(same, "23")]
        for call, lines in zip(same, bodies):
            yield from [*comment(call.summary), f"export function {name}{lines[0][lines[0].index('('):-2]};"]
        names = re.findall(r"(\w+)\??: ", joined(argument(api, it)[0] for it in same[0].inputs))
        pairs = [(f"given[{names.index(flat.name)}]", flat.type, solid.type)
                 for flat, solid in zip(same[0].inputs, same[1].inputs) if flat.name in names]
        is_3d = [*(f"{given} instanceof Shape3" for given, flat, _ in pairs if flat in PLACED),
                 *(f'typeof {given} !== "number"' for given, flat, solid in pairs if flat == "float" != solid)][0]
        yield f"export function {name}(...given: unknown[]): unknown {{"
        yield f"  return Reflect.apply({is_3d} ? {name}3 : {name}2, undefined, given);\n}}"
        yield from [*bodies[0], *bodies[1], ""]


def methods(api: Interface, owner: str, calls: list[Call]) -> Iterator[str]:
    base = BASES.get(owner) or "HeldShape" + next(it.three for it in shape_kinds(api) if it.name == owner)
    yield f"export abstract class {owner}Calls extends {base} {{"
    for call in calls:
        yield from comment(call.summary, "  ")
        yield from ("  " + line for line in routine(api, call, camel(call.name)))
    yield "}"


def plain_shape(api: Interface, kind: ShapeKind) -> Iterator[str]:
    assert kind.maker
    members = {it.name: form_of(api, it.type, True)[1] for it in kind.members()}
    yield from comment(kind.maker.doc)
    yield f"export class {kind.name} extends Shape{kind.three} {{"
    yield from (f"  readonly {name}: {it if it == 'number' else f'Readonly<{it}>'};" for name, it in members.items())
    yield f"\n  constructor({joined(f'{name}: {it}' for name, it in members.items())}) {{\n    super();"
    for name, it in members.items():
        copy = joined(f"{axis}: {name}.{axis}" for axis in ("xyz" if "3" in it else "xy"))
        yield f"    this.{name} = {name if it == 'number' else f'Object.freeze({{ {copy} }})'};"
    yield "    Object.freeze(this);\n  }\n\n  /** @internal */\n  make(): number {"
    yield from ["    need3d();"] * bool(kind.three)
    size = "{ x: this.width, y: this.height, z: this.depth }"
    words = (word(api, it, size if it.name == "size" else f"this.{it.name}") for it in kind.maker.parameters[:-1])
    yield f'    return C.answer(C.u32, "{kind.prefix}_create", {joined(words)});\n  }}\n}}\n'


def openers(api: Interface) -> Iterator[str]:
    for three in ("", "3"):
        yield "function openShape3(lent: number): Shape3 {" if three else "F.openers.shape = (lent) => {"
        yield f'  const info = C.record(L.shape{three}Info, "shape{three}_get_info", lent);\n  switch (info.kind) {{'
        for kind in shape_kinds(api):
            if kind.three == three:
                made = (f"new {kind.name}({joined('info.' + place_in_info(it) for it in kind.members())})" if kind.maker
                        else f'adopt({kind.name}, C.answer(C.u32, "shape{three}_copy", lent))')
                yield f"    case {kind.value}:\n      return {made};"
        yield '  }\n  throw new CaromError("unsupported", `the module has a shape of unknown kind ${info.kind}`);'
        yield "}\n" if three else "};\n"
    yield from comment("Every 3D class calls this, and nothing else names them, so that a bundler can drop them all. "
                       "@internal")
    yield "export function need3d(): void {\n  need(WITH_3D);\n  F.openers.shape3 = openShape3;\n}"


def module(lines: Iterable[str], homes: dict[str, str]) -> str:
    """Adds the imports that the lines need. `homes` gives the file of each class and function that may be used."""
    text = "\n".join(lines)
    code = re.sub(r'/\*\*(?s:.*?)\*/|"[^"\n]*"', "", text)
    used = set(re.findall(r"(?<![.\w])\w+", code)) - set(re.findall(r"(?:class|interface|function) (\w+)", code))
    imports = [f'import * as {short} from "./{file}.js";' for short, file in NAMESPACES.items() if short in used]
    imports += ['import type * as T from "./types.js";'] * ("T" in used)
    for file in sorted({home for it, home in homes.items() if it in used}):
        imports.append(f'import {{ {joined(sorted(it for it in used if homes.get(it) == file))} }} from "./{file}.js";')
    return source("//", [*imports, "", text])


def files(api: Interface) -> dict[str, str]:
    written = hand_written(FOLDER, "*.ts")
    homes = {name: file.stem for file, text in written.items()
             for name in re.findall(r"^export (?:abstract )?class (\w+)", text, re.M)}
    homes |= {"scoped": "runtime", "adopt": "shape", "Lists": "table", "need": "runtime", "WITH_3D": "runtime",
              "need3d": "generated_openers"}
    homes |= {it.name: "generated_shapes" for it in shape_kinds(api) if it.maker}
    calls = [it for call in plain_calls(api, "javascript", BY_HAND) for it in call.variants()]
    modules = {"types": types(api), "layouts": layouts(api), "openers": openers(api),
               "shapes": (line for it in shape_kinds(api) if it.maker for line in plain_shape(api, it)),
               "functions": functions(api, [it for it in calls if not it.owner])}
    for owner in dict.fromkeys(it.owner for it in calls if it.owner):
        if not any(f"class {owner} extends {owner}Calls" in text for text in written.values()):
            raise Fault(f"{FOLDER} needs 'class {owner} extends {owner}Calls'")
        snake = re.sub(r"(?<=.)([A-Z])", r"_\1", owner).lower()
        modules[snake] = methods(api, owner, [it for it in calls if it.owner == owner])
    return {f"{FOLDER}/generated_{name}.ts": module(lines, homes) for name, lines in modules.items()}
