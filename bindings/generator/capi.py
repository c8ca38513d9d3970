"""The plain part of src/capi: layout proofs, defaults, conversions, and the functions that only pass a call on."""
from __future__ import annotations

import re
from collections.abc import Iterator

from .calls import (PLACED, SHAPES, Call, flattened, is_mirrored, place_in_info, plain_calls, shape_class, shape_kinds)
from .headers import Function, Interface, Member, Struct, Value
from .names import class_name
from .text import bare, cpp_source, hand_written, joined


def is_twin(api: Interface, struct: Struct) -> bool:
    """Whether arrays of it pass between C and C++ with no copy."""
    def is_plain(it: Member) -> bool:
        if it.type in api.structs:
            return is_twin(api, api.structs[it.type])
        return not it.pointers and it.type != "carom_bool"

    return struct.kind == "value" and is_mirrored(api, struct) and all(map(is_plain, struct.fields))


def lent_records(api: Interface) -> list[str]:
    members = [it for struct in api.structs.values() for it in struct.fields]
    members += [it for function in api.functions.values() for it in function.parameters]
    names = {name for member in members for name in member.item.split()}
    return [name for name, struct in api.structs.items() if name in names and is_mirrored(api, struct)]


def converted(api: Interface) -> list[Struct]:
    return [it for it in api.structs.values() if is_mirrored(api, it) and not is_twin(api, it)]


def goes_out(struct: Struct) -> bool:
    return all(it.role != "handle" or it.type in SHAPES for it in struct.fields)


def settings(api: Interface) -> list[Struct]:
    return [it for it in api.structs.values() if it.kind == "settings"]


def declarations(api: Interface) -> Iterator[str]:
    yield '#pragma once\n#include "capi/twins.hpp"\n\nnamespace carom::capi {\n'
    for name, struct in api.structs.items():
        if is_twin(api, struct) or name in lent_records(api):
            yield f"CAROM_{'TWINS' if is_twin(api, struct) else 'LENT'}({name}, {class_name(name)});"
    yield ""
    yield from (f"void set_defaults({it.name}& settings);" for it in settings(api))
    yield ""
    yield from (f"{class_name(it.name)} to_cpp(const {it.name}& from);" for it in converted(api) if it.kind != "record")
    yield ""
    for kind in shape_kinds(api):
        words = "a " * (not kind.prefix.endswith("s")) + kind.prefix.rstrip("3").replace("_", " ")
        yield f'CAROM_KIND({kind.name}, {kind.constant}, "{words}");'
    yield ""
    for kind in shape_kinds(api):
        yield f"void describe(const {kind.name}& shape, carom_shape{kind.three}_info& info);"
    yield "\n}  // namespace carom::capi\n\nnamespace carom {\n"
    yield from (f"{it.name} to_c(const {class_name(it.name)}& from);" for it in converted(api) if goes_out(it))
    yield "\n}  // namespace carom"


def literal(api: Interface, member: Member, value: Value) -> str:
    if member.length:
        return "{}"
    if isinstance(value, list):
        inner = api.structs[member.type].fields
        return "{" + joined(literal(api, *pair) for pair in zip(inner, value)) + "}"
    return f"{value}f" if isinstance(value, float) else hex(int(value)) if value > 1 << 30 else str(value)


def is_zero(value: Value) -> bool:
    return all(map(is_zero, value)) if isinstance(value, list) else value == 0


def proofs(api: Interface) -> Iterator[str]:
    for name, struct in api.structs.items():
        last = struct.fields[-1]
        yield f"static_assert(CAROM_LAID_OUT({name}, {joined(map(str, struct.sizes))}, {last.name}, " \
              f"{joined(map(str, last.offsets))}));"
        # A Rotation's members are private.
        if (is_twin(api, struct) or name in lent_records(api)) and name != "carom_rotation":
            yield from (f"static_assert(CAROM_SAME({name}, {it.name}));" for it in struct.fields)


def conversion(api: Interface, struct: Struct, to_c: bool) -> Iterator[str]:
    source, target = (class_name(struct.name), struct.name)[::1 if to_c else -1]
    yield f"{target} {'to_c' if to_c else 'capi::to_cpp'}(const {source}& from) {{\n  {target} to{{}};"
    for path, member in flattened(api, struct):
        to, given = (path, member.name) if to_c else (member.name, path)
        if member.flag and to_c:
            yield f"  to.{member.flag} = from.{given}.has_value();"
            yield f"  if (from.{given}) capi::copy(to.{to}, *from.{given});"
        elif member.flag:
            yield f"  if (from.{member.flag}) capi::copy(to.{to}.emplace(), from.{given});"
        else:
            yield f"  capi::copy(to.{to}, from.{given});"
    if to_c and struct.has("found"):
        yield "  to.found = 1;"
    yield "  return to;\n}\n"


def definitions(api: Interface) -> Iterator[str]:
    yield '#include "capi/copy.hpp"\n\nnamespace carom {\n'
    yield from proofs(api)
    yield ""
    for struct in settings(api):
        lines = [f"  settings.{it.name} = {literal(api, it, api.default_of(it))};\n"
                 for it in struct.fields if not is_zero(api.default_of(it))]
        yield f"void capi::set_defaults({struct.name}&{' settings' * bool(lines)}) {{\n{''.join(lines)}}}\n"
    for struct in converted(api):
        if struct.kind != "record":
            yield from conversion(api, struct, False)
        if goes_out(struct):
            yield from conversion(api, struct, True)
    for kind in shape_kinds(api):
        if kind.maker:
            yield f"void capi::describe(const {kind.name}& shape, carom_shape{kind.three}_info& info) {{"
            yield from (f"  copy(info.{place_in_info(it)}, shape.{it.name});" for it in kind.members())
            yield "}\n"
    yield "}  // namespace carom"


def argument(api: Interface, member: Member, is_single: bool = False) -> str:
    name, is_struct = member.name, member.type in api.structs
    if member.role == "array":
        items = f'{"to_cpp" if is_struct else "given"}({name}, {member.counted_by}, "{name}")'
        return f"{items}[0]" if is_single else items
    if member.type in PLACED:
        kind = shape_class(api, member)
        shape = f"open({name}).shape" if kind.startswith("Shape") else f"open_as<{kind}>({name})"
        return f"{shape}, open({name}).pose"
    if member.type.endswith("_options"):
        return f"options_of({name})"
    if member.role == "in":
        return f'to_cpp({name}, "{name}")'
    return f"to_cpp({name})" if is_struct else f"{name} != 0" if member.type == "carom_bool" else name


def body(api: Interface, call: Call) -> Iterator[str]:
    inputs = [it for it in call.inputs if it.type != "carom_query_filter"]
    only = "filter_of(filter)" * (len(inputs) < len(call.inputs))
    subject = call.function.parameters[0].name
    target = {"": "", "World": "world2(world).", "World3": "world3(world).", "WorldBase": "it.",
              "BallSimulation": "open(balls)."}.get(
                  call.owner, f"{'edit' if call.edits else 'open'}_as<{call.owner}>({subject}).")

    def invoke(room: str = "", one: Call | None = None) -> str:
        arguments = joined([*(argument(api, it, bool(one)) for it in inputs), room, only])
        made = f"{target or 'carom::'}{(one or call).name}({arguments})"
        return f"visit_world(world, [&](auto& it) {{ return {made}; }})" if call.owner == "WorldBase" else made

    if not call.answer:
        yield f"must({invoke()});"
        return
    name, struct = call.answer.name, api.structs.get(call.answer.type)
    if not struct or struct.kind != "record":
        if call.form == "each":
            room = f'given({name}, count, "{name}")'
            yield f"must({invoke(room)});"
        elif call.answer.length:
            yield f'std::copy_n(must({invoke()}).data(), {call.answer.length}, ' \
                  f'to_cpp({name}, {call.answer.length}, "{name}").data());'
        else:
            yield f'given({name}, "{name}") = ' + ("to_c(must({}));" if struct else "must({});").format(invoke())
        return
    size = next(it.name for it in call.function.parameters if it.role == "size")
    answer, output = class_name(struct.name), f'Output({name}, {size}, "{name}")'
    if call.form == "one":
        yield f"{output}.write(to_c(must({invoke()})));"
    elif call.form == "list":
        yield f'const Answers<{answer}, {struct.name}> answers({name}, {size}, "{name}", capacity);'
        yield f'given(total, "total") = answers.finish(must({invoke("answers.room()")}));'
    elif call.form == "shares":
        yield f"const Shares<{answer}, {struct.name}> shares{{{name}, {size}, each, totals}};"
        yield f"shares.fill(count, [&](auto room) {{ return {invoke('room', call.single())}; }},"
        yield f"            [&](auto room, auto counts) {{ return {invoke('room, counts')}; }});"
    else:
        if inputs[0].type != "carom_pair":
            yield f"if (count == 1) return {output}.write(to_c(must({invoke('', call.single())})));"
        answer = f"std::optional<{answer}>" if struct.has("found") else answer
        yield f'const Answers<{answer}, {struct.name}> answers({name}, {size}, "{name}", count);'
        yield f"must({invoke('answers.room()')});"
        yield "answers.finish();"


def head(function: Function) -> str:
    return f"carom_status {function.name}({joined(it.declaration for it in function.parameters)}) {{"


def functions(api: Interface) -> Iterator[str]:
    yield '#include "capi/batches.hpp"\n\nusing namespace carom;\nusing namespace carom::capi;\n'
    for struct in settings(api):
        init = api.functions[f"{struct.name}_init"]
        yield head(init)
        yield f'  return fill_defaults({init.parameters[0].name}, size, "the {struct.name} to fill");\n}}\n'
    for kind in shape_kinds(api):
        if kind.maker:
            values = ("size.x, size.y, size.z" if it.name == "size" else argument(api, it)
                      for it in kind.maker.parameters[:-1])
            yield f"{head(kind.maker)}\n  return create_plain(shape, {kind.name}{{{joined(values)}}});\n}}\n"
    written = "".join(hand_written("src/capi", "**/*.cpp").values())
    by_hand = tuple(map(bare, re.findall(r"^carom_status (\w+)\(", written, re.M)))
    for call in plain_calls(api, "cpp", by_hand):
        yield f"{head(call.function)}\n  return guarded([&] {{"
        yield from ("    " + line for line in body(api, call))
        yield "  });\n}\n"


def files(api: Interface) -> dict[str, str]:
    return {"src/capi/generated_types.hpp": cpp_source(declarations(api)),
            "src/capi/generated_types.cpp": cpp_source(definitions(api)),
            "src/capi/generated_calls.cpp": cpp_source(functions(api))}
