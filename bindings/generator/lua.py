"""The Lua module, for LuaJIT: the sources in bindings/lua/src round a function for every C one."""
from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from .calls import SHAPES, shape_kinds
from .headers import Function, Interface, Member, Struct, Value
from .methods import (POINTING, TEXTS, WORLD, Method, classes, destroyer, fields_of, item_of, methods, settled,
                      signature_of)
from .text import NOTICE, ROOT, bare, joined, paragraph

KEYWORDS = "and break do else elseif end false for function goto if in local nil not or repeat return then true until"
RANGES = {"int8_t": (-128, 127), "uint8_t": (0, 255), "int16_t": (-32768, 32767), "uint16_t": (0, 65535),
          "int32_t": (-2**31, 2**31 - 1)}
# Lists start with this much room, and are asked for again if it was too little.
FIRST_ROOM = 8


def index(name: str) -> str:
    return f'["{name}"]' if name in KEYWORDS.split() else f".{name}"


def path_of(path: str) -> str:
    return "c" + "".join(map(index, path.split(".")))


def c_type(it: Member) -> str:
    return "const " * (it.const and it.pointers > 0) + it.type + "*" * it.pointers


def leaves(api: Interface, it: Member, path: str, value: Value) -> Iterator[tuple[str, float]]:
    """The numbers of a default that are not zero."""
    if isinstance(value, list):
        for inner, each in zip(api.structs[it.type].fields, value):
            yield from leaves(api, inner, f"{path}.{inner.name}", each)
    elif value:
        yield path, value


class Values:
    """How values pass between Lua and C."""

    def __init__(self, api: Interface) -> None:
        self.api = api

    def to_c(self, it: Member, value: str) -> str:
        """Of anything but a struct."""
        kind, name = self.api.number_of(it.type), f'"{it.name}"'
        if it.pointers == 1 and it.type in self.api.handles:
            return f'handle(keep, {value}, "{it.type}", {name})'
        if it.pointers == 1 and it.type == "char":
            return f"text(keep, {value}, {name})"
        if it.pointers or it.role == "raw":
            return value
        if it.type != "carom_bool" and kind in RANGES:
            return f"integer({value}, {name}, {RANGES[kind][0]}, {RANGES[kind][1]})"
        checker = {"uint8_t": "boolean", "uint32_t": "bits", "size_t": "size", "uint64_t": "wide"}.get(kind, "number")
        return f"{checker}({value}, {name})"

    def store(self, it: Member, place: str, value: str) -> str:
        if it.type in self.api.structs and not it.pointers:
            return f'put.{it.type}(keep, {place}, {value}, "{it.name}")'
        return f"{place} = {self.to_c(it, value)}"

    def load(self, it: Member, place: str, is_new: bool = False) -> str:
        if it.pointers == 1 and it.type == "char":
            return f"from_text({place})"
        if it.type in (self.api.structs if not it.pointers else self.api.handles):
            return f"get.{it.type}(keep, {place}{', true' * is_new})"
        is_wide = not it.pointers and self.api.number_of(it.type) in ("size_t", "uint64_t")
        return f"from_wide({place})" if is_wide else place

    def stored(self, it: Member, items: str, count: str, value: str) -> str:
        """Declares the items of a list, and their count."""
        item = item_of(it)
        if item.type == "uint8_t" and it.role == "array":
            return f'local {items}, {count} = bytes(keep, {value}, "{it.name}")'
        return (f'local {count} = list({value}, "{it.name}")\nlocal {items} = room(keep, "{c_type(item)}", {count})\n'
                f"for i = 1, {count} do {self.store(item, f'{items}[i - 1]', f'{value}[i]')} end")

    def loaded(self, it: Member, name: str, place: str, count: str) -> str:
        """Declares a list of the items at `place`, in which i counts from 0. A miss is false."""
        if it.type == "uint8_t" and it.name in ("bytes", "text", "data"):
            return f"local {name} = ffi.string({place.split('[')[0]}, {count})"
        has_misses = it.type == "carom_id" or it.type in self.api.structs and self.api.structs[it.type].has("found")
        item = self.load(item_of(it), place, it.role == "new") + " or false" * has_misses
        return f"local {name} = {{}}\nfor i = 0, {count} - 1 do {name}[i + 1] = {item} end"

    def putter(self, struct: Struct) -> Iterator[str]:
        found = list(fields_of(self.api, struct))
        given = [(path, it) for path, it in found if it.role not in ("count", "size", "capacity", "room", "context", "list")]
        defaults = [leaf for it in struct.fields for leaf in leaves(self.api, it, it.name, self.api.default_of(it))]
        is_strict = struct.kind == "value" and not defaults and not any(it.type == "carom_bool" for _, it in given)
        if not is_strict:
            keys = [f'"{it.name}"' for _, it in found] + [str(at + 1) for at in range(len(given)) if struct.kind == "value"]
            yield f"do\nlocal known = {{ {joined(f'[{key}] = true' for key in keys)} }}"
        yield f"function put.{struct.name}(keep, c, v, name)"
        if struct.name == "carom_rotation":
            yield ('if type(v) == "number" then\nlocal radians = room(keep, "float", 1)\nradians[0] = v\n'
                   "return check(C.carom_rotations_from_radians(radians, 1, c))\nend")
        yield "fields(v, name)" if is_strict else "only(v, name, known)"
        if struct.kind == "settings":
            yield f"c.struct_size = {struct.sizes[1]}"
        yield from (f"{path_of(path)} = {value}" for path, value in defaults)
        if callbacks := [f"v{index(it.name)}" for _, it in given if it.role == "callback"]:
            yield f"if {' or '.join(callbacks)} then c.context = context(keep, {{ {joined(callbacks)} }}) end"
        for at, (path, it) in enumerate(given):
            place, item = path_of(path), item_of(it)
            # An outline may be its bare list of points.
            fallback = "v" if len(given) == 1 and it.role == "array" else f"v[{at + 1}]"
            yield f"{'local ' * (at == 0)}it = v{index(it.name)}"
            yield from [f"if it == nil then it = {fallback} end"] * (struct.kind == "value")
            yield from ["if it ~= nil then"] * (not is_strict) + [f"c.{it.flag} = true"] * bool(it.flag)
            if it.role == "callback":
                yield f'{place} = callback("{struct.name}.{it.name}", "{it.name}", it)'
            elif it.length:
                yield f'same(list(it, "{it.name}"), {it.length}, "{it.name}")'
                yield f"for i = 1, {it.length} do {self.store(item, f'{place}[i - 1]', 'it[i]')} end"
            elif it.role == "array":
                yield f"do\n{self.stored(it, 'items', 'count', 'it')}"
                yield f'if c.{it.counted_by} > 0 then same(count, c.{it.counted_by}, "{it.name}") end'
                yield f"{place}, c.{it.counted_by} = items, count\nend"
            elif it.role == "in":
                yield f'local one = room(keep, "{it.type}", 1)\n{self.store(item, "one[0]", "it")}\n{place} = one'
            else:
                yield self.store(it, place, "it")
            yield from ["end"] * (not is_strict)
        yield "end" + "\nend" * (not is_strict)

    def listed(self, it: Member, name: str, place: str) -> str:
        """Of a list, or of an array that is lent or fixed."""
        if it.type != "carom_list":
            count = f"tonumber(c.{it.counted_by})" if it.counted_by else str(it.length)
            return self.loaded(it, name, f"{place}[i]", count if it.length else f"({place} ~= nil and {count} or 0)")
        flat, *solid = it.item.split()
        item = f'keep.lender.dimensions == 3 and "{solid[0]}" or "{flat}"' if solid else f'"{flat}"'
        return (f'local {name} = {{}}\ndo\nlocal kind = {item}\nlocal read, first = get[kind], ffi.cast("const char*", '
                f'{place}.items)\nlocal pointer = ffi.typeof(kind .. "*")\nfor i = 0, tonumber({place}.count) - 1 do '
                f"{name}[i + 1] = read(keep, ffi.cast(pointer, first + i * {place}.stride)[0]) end\nend")

    def getter(self, struct: Struct) -> Iterator[str]:
        yield f"function get.{struct.name}(keep, c)"
        for it in struct.fields:
            if it.role == "found":
                yield f"if {'not c.found' if it.type == 'carom_bool' else 'c.found == 0'} then return nil end"
        values, flagged = [], []
        for path, it in fields_of(self.api, struct):
            value = self.load(it, path_of(path))
            if it.role in ("array", "list") or it.length:
                value = f"{it.name}_"
                yield self.listed(it, value, path_of(path))
            elif it.role not in ("value", "text", "handle", "count"):
                continue
            if it.flag:
                flagged.append(f"if c.{it.flag} then v{index(it.name)} = {value} end")
            else:
                values.append(f"{index(it.name).lstrip('.')} = {value}")
        yield from (f"local v = {{ {joined(values)} }}", *flagged, "return v\nend")

    def trampoline(self, name: str, signature: Function, slot: int) -> str:
        """LuaJIT's callbacks take no struct by value, but an id travels as the integer of its size does."""
        given = [it for it in settled(signature) if it.role != "context"]
        counts, lines, values = {it.counted_by for it in given if it.role == "array"}, [], []
        for it in given:
            if it.role == "array":
                lines.append(self.loaded(it, f"{it.name}_list", f"{it.name}_[i]", f"tonumber({it.counted_by}_)"))
                values.append(f"{it.name}_list")
            elif it.type == "carom_id" and not it.pointers:
                values.append(f"id_of(tonumber({it.name}_ % 2 ^ 32), tonumber({it.name}_ / 2 ^ 32))")
            elif it.name not in counts:
                values.append(self.load(item_of(it), f"{it.name}_[0]") if it.role == "in" else self.load(it, f"{it.name}_"))
        kinds = joined(re.sub(r"^carom_id$", "uint64_t", c_type(it)) for it in signature.parameters)
        result = "not not " * (signature.returns == "carom_bool") + f"call({joined(values)})"
        return "\n".join([f'trampoline["{name}"] = {{ type = "{signature.returns} (*)({kinds})", slot = {slot}, '
                          f'nothing = 0, call = function({joined(["keep", "call", *(f"{it.name}_" for it in given)])})',
                          *lines, f"return {result}\nend }}"])


@dataclass
class Code:
    """The parts of one function."""
    taken: list[tuple[str, bool]] = field(default_factory=list)
    """Each parameter, and whether it may be left out."""
    before: list[str] = field(default_factory=list)
    rooms: list[str] = field(default_factory=list)
    """These and the call are done again while any of `shortfalls` holds, once that has been mended."""
    shortfalls: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)


class Calls(Values):
    def grows(self, code: Code, capacity: str, total: str, first: int) -> None:
        code.before.append(f"local {capacity} = {first}")
        code.shortfalls.append(f"if {total} > {capacity} then {capacity}, again = tonumber({total}), true end")

    def sizer(self, method: Method, it: Member, code: Code) -> None:
        members, total, name = method.counted_by(it), method.total_of(it.name), f"c_{it.name}"
        if members and members[0].role in ("array", "in_out"):
            return
        if total and method.can_ask_again:
            # New handles would be lost in asking again.
            self.grows(code, name, f"c_{total.name}[{'i' if total.role == 'totals' else 0}]",
                       0 if method.free("new") else FIRST_ROOM)
            if total.role == "totals":
                code.shortfalls[-1] = f"for i = 0, c_{method.free('count')[0].name} - 1 do {code.shortfalls[-1]} end"
        else:
            code.taken.append((it.name, False))
            code.before.insert(0, f'local {name} = size({it.name}_, "{it.name}")')

    def answer(self, method: Method, it: Member, code: Code) -> None:
        name, item, result = f"c_{it.name}", item_of(it), f"{it.name}_result"
        sizer = next((each for each in method.parameters if each.name == it.counted_by), None)
        total = method.total_of(it.counted_by) if sizer else None
        count = f"c_{sizer.name}" if sizer else str(it.length or 1)
        questions = f"c_{method.free('count')[0].name}" if sizer and sizer.role == "each" else ""
        if it.role != "in_out":
            code.rooms.append(f'local {name} = room(keep, "{c_type(item)}", {count}{questions and f" * {questions}"})')
        if method.twin_of(it):
            code.after.insert(0, self.load(item, f"{name}[0]", True))
            return
        if total and questions:
            one = self.loaded(it, "share", f"{name}[at * {count} + i]", f"math.min(tonumber(c_{total.name}[at]), {count})")
            code.after.append(f"local {result} = {{}}\nfor at = 0, {questions} - 1 do\n{one}\n{result}[at + 1] = share\nend")
        elif sizer or it.length:
            count = f"math.min(tonumber(c_{total.name}[0]), {count})" if total else count
            code.after.append(self.loaded(it, result, f"{name}[i]", count))
        elif it.type == "carom_list":
            code.after.append(self.listed(it, result, f"{name}[0]"))
        else:
            code.after.append(f"local {result} = {self.load(item, f'{name}[0]', it.role == 'new')}")
        code.results.append(result)

    def given(self, method: Method, it: Member, code: Code) -> None:
        name, item, value = f"c_{it.name}", item_of(it), f"{it.name}_"
        if it.counted_by or it.length:
            lines = [self.stored(it, f"{it.name}_items", f"{it.name}_length", value), f"{name} = {it.name}_items"]
            sizer = next((each for each in method.parameters if each.name == it.counted_by), None)
            if sizer and method.counted_by(sizer)[0] is it:
                code.before.insert(0, f"local c_{sizer.name} = 0")
                lines.append(f"c_{sizer.name} = math.floor({it.name}_length / {it.each or 1})")
            wanted = f"c_{sizer.name} * {it.each or 1}" if sizer else it.length
            lines.append(f'same({it.name}_length, {wanted}, "{it.name}")')
        else:
            lines = [f'{name} = room(keep, "{c_type(item)}", 1)', self.store(item, f"{name}[0]", value)]
        body = "\n".join(lines)
        code.before.append(f"local {name}\n" + (f"if {value} ~= nil then\n{body}\nend" if it.nullable else body))

    def add_rooms(self, method: Method, options: Member, code: Code) -> None:
        """Where options point to room for more answers, those join the call's own."""
        answers = method.free("out")
        if len(answers) != 1 or answers[0].counted_by or answers[0].type not in self.api.structs:
            return
        found, name = list(fields_of(self.api, self.api.structs[options.type])), f"c_{options.name}[0]"
        record, answer = self.api.structs[answers[0].type], answers[0].name
        if any(it.role == "room" for _, it in found):
            code.before.insert(0, f"{options.name}_ = {options.name}_ or {{}}")
        code.rooms += [f"{name}.{it.name} = {self.api.structs[it.item].sizes[1]}" for _, it in found if it.role == "size"]
        for it in (it for _, it in found if it.role == "room"):
            total, items = it.counted_by.replace("capacity", "count"), f"room_{it.name}"
            if it.counted_by and method.can_ask_again and any(each.name == total for each in record.fields):
                self.grows(code, it.counted_by, f"c_{answer}[0].{total}", FIRST_ROOM // 2)
                code.rooms.append(f"{name}.{it.counted_by} = {it.counted_by}")
                code.after.append(self.loaded(it, it.name, f"{items}[i]", f"tonumber(c_{answer}[0].{total})"))
                code.after.append(f"{answer}_result.{it.name} = {it.name}")
            elif not it.counted_by:
                code.after.append(f"{answer}_result.{it.name} = {self.load(item_of(it), f'{items}[0]')}")
            else:
                continue
            code.rooms.append(f'local {items} = room(keep, "{it.type}", {it.counted_by or 1})\n{name}.{it.name} = {items}')

    def argument(self, method: Method, at: int, code: Code) -> str:
        it = method.parameters[at]
        name, value = f"c_{it.name}", f"{it.name}_"
        if it.name in method.fixed:
            return "nil" if it.pointers else "{}" if it.type in self.api.structs else str(method.fixed[it.name])
        if it.role == "size":
            return str(self.api.structs[method.parameters[at - 1].type].sizes[1])
        if it.role in ("count", "capacity", "each"):
            self.sizer(method, it, code)
        elif it.role in ("total", "totals"):
            count = f"c_{method.free('count')[0].name}" if it.role == "totals" else 1
            code.rooms.append(f'local {name} = room(keep, "size_t", {count})')
        elif it.role == "context":
            functions = joined(f"{each.name}_" for each in method.free("callback"))
            code.before.append(f"local {name} = context(keep, {{ {functions} }})")
        elif it is method.subject:
            code.before.append(f'local {name} = {"edited" if method.edits else "handle"}(keep, self, "{it.type}", "self")')
        elif it.role in ("out", "new"):
            self.answer(method, it, code)
        else:
            code.taken.append((it.name, it.nullable))
            if it.role in POINTING:
                self.given(method, it, code)
            elif it.role == "callback":
                code.before.append(f'local {name} = callback("{method.function.name}.{it.name}", "{it.name}", {value})')
            elif it.type in self.api.structs and not it.pointers:
                code.before.append(f'local {name} = room(keep, "{it.type}", 1)[0]\n{self.store(it, name, value)}')
            else:
                path = f"real_path({value}, {str('save' in method.name).lower()})" if it.name == "path" else value
                code.before.append(f"local {name} = {f'{value} and ' * it.nullable}{self.to_c(it, path)}")
            if it.role == "in_out":
                self.answer(method, it, code)
        return name

    def calls_back(self, it: Member) -> bool:
        struct = self.api.structs.get(it.type)
        return it.role == "callback" or struct is not None and any(map(self.calls_back, struct.fields))

    def function(self, method: Method, name: str, only: Member | None = None) -> Iterator[str]:
        code, function = Code(), method.function
        arguments = [self.argument(method, at, code) for at in range(len(method.parameters))]
        for it in method.free("in"):
            if it.type in self.api.structs:
                self.add_rooms(method, it, code)
        if only:
            code.after = [f"local c = c_results[0]\n{self.listed(only, 'results_result', f'c.{only.name}')}"]
        call = f"C.{function.name}({joined(arguments)})"
        if any(map(self.calls_back, method.free("callback", *POINTING))):
            # With no tail call, so that the JIT stays off.
            call = f"keep.calls_back and call_back({joined(['keep', f'C.{function.name}', *arguments])}) or {call}"
            if method.subject and method.subject.type == WORLD and method.free("count"):
                code.before.append(f"keep.shared_by = c_{method.subject.name}")
        if function.returns == "const char*":
            call, code.results = f"local returned = from_text({call})", ["returned", *code.results]
        elif function.returns == "carom_status":
            call = f"check({call})"
        taken = [f"{it}_" for it, _ in sorted(code.taken, key=lambda it: it[1])]
        yield from paragraph(method.doc, "", "--- ", "-- ", "")
        yield f"function {name}({joined(['self' * bool(method.subject), *taken])})"
        yield f"local keep = {{{' lender = self ' * bool(method.subject)}}}"
        yield from (*code.before, *["::again::"] * bool(code.shortfalls), *code.rooms, call)
        if code.shortfalls:
            yield from ("local again = false", *code.shortfalls, "if again then goto again end")
        yield from (*code.after, f"return done({joined(['keep', *code.results])})\nend")

    def functions(self) -> Iterator[str]:
        found = methods(self.api)
        names = [(it.owner, it.name) for it in found]
        for method, after in zip(found, [*found[1:], None]):
            table = f"class.{method.owner}" if method.owner else "carom"
            is_shared = names.count((method.owner, method.name)) > 1
            name = table + index((method.name or "new") + "_many" * (is_shared and method.is_batch))
            if method.is_single and sum(it.name == method.name and it.owner == method.owner and not it.is_batch
                                        for it in found) > 1:
                continue
            if 0 not in method.fixed.values():
                yield from self.function(method, re.sub(r'\["(\w+)"\]', r".\1_", name))
            elif after and after.function is method.function:
                # A character is a body's id, or a placed shape.
                yield "do"
                yield from (re.sub(r"^function ", "local function ", line) for it, title in ((method, "by_id"), (after, "by_shape"))
                            for line in self.function(it, title))
                yield (f"function {name}({'self, ' * bool(method.subject)}character, ...)\nreturn (type(character) == "
                       f'"table" and by_shape or by_id)({"self, " * bool(method.subject)}character, ...)\nend\nend')
            if method.function.name == "carom_world_results":
                for _, it in fields_of(self.api, self.api.structs["carom_results"]):
                    if it.role in ("array", "list"):
                        yield from self.function(method, f"{table}.{it.name}", it)

    def handles(self) -> Iterator[str]:
        known = classes(self.api)
        for name, handle in [*known.values(), ("World", WORLD)]:
            base, free = known[bare(handle)][0], destroyer(self.api, handle)
            yield f'define_class("{name}", "{handle}", "{"Handle" if base == name else base}", {free and f"C.{free}" or "nil"})'
        yield "class.World.dimensions, class.World3.dimensions = 2, 3"
        for handle in (it for it in self.api.handles if it != TEXTS):
            methods_ = f"class.{known[bare(handle)][0]}"
            yield f"function get.{handle}(keep, pointer, is_new)\nif pointer == nil then return nil end"
            yield f'pointer = ffi.cast("{handle}*", pointer)'
            if handle in SHAPES:
                yield (f'if not is_new then\nlocal copy = room(keep, "{handle}*", 1)\ncheck(C.{handle}_copy(pointer, copy))\n'
                       "pointer, is_new = copy[0], true\nend")
            if handle in (*SHAPES, WORLD):
                yield f'local info = room(keep, "{handle}_info", 1)'
                yield f"check(C.{handle}_get_info(pointer, info, {self.api.structs[f'{handle}_info'].sizes[1]}))"
                kinds = {2: "World", 3: "World3"} if handle == WORLD else {
                    it.value: it.name for it in shape_kinds(self.api) if handle == f"carom_shape{it.three}"}
                table = joined(f"[{value}] = class.{name}" for value, name in kinds.items())
                methods_ = f"({{ {table} }})[info[0].{'dimensions' if handle == WORLD else 'kind'}] or {methods_}"
            yield f"return wrap({methods_}, pointer, not is_new and (keep.lender or {{ _pointer = true }}) or nil)\nend"

    def all(self) -> Iterator[str]:
        for number in self.api.numbers.values():
            yield from (f"carom.{it.name[6:]} = {it.value}" for it in number.values)
        yield from (f'STATUS_NAMES[{it.value}] = "{it.name[6:]}"' for it in self.api.numbers["carom_status"].values)
        yield from self.handles()
        for name, struct in self.api.structs.items():
            if name not in ("carom_id", "carom_list"):
                yield from (*self.putter(struct), *self.getter(struct))
            for slot, it in enumerate(it for it in struct.fields if it.role == "callback"):
                yield self.trampoline(f"{name}.{it.name}", signature_of(self.api, it), slot + 1)
        for method in methods(self.api):
            for slot, it in enumerate(method.free("callback")):
                yield self.trampoline(f"{method.function.name}.{it.name}", signature_of(self.api, it), slot + 1)
        yield from self.functions()


def declarations(api: Interface) -> Iterator[str]:
    """In Lua 0 is true, so a carom_bool is a bool."""
    def taken(function: Function) -> str:
        return joined(it.declaration for it in function.parameters) or "void"

    yield from (f"typedef {'bool' if name == 'carom_bool' else it.type} {name};" for name, it in api.numbers.items())
    yield from (f"typedef struct {name} {name};" for name in (*api.handles, *api.structs))
    yield from (f"typedef void* {name};" for name in api.callbacks)
    for name, struct in api.structs.items():
        yield f"struct {name} {{ {' '.join((it.declaration or f'void* {it.name}') + ';' for it in struct.fields)} }};"
    yield from (f"{it.returns} {name}({taken(it)});" for name, it in api.functions.items())


def indented(lines: Iterator[str]) -> Iterator[str]:
    depth = 0
    for line in "\n".join(lines).split("\n"):
        depth -= line.startswith("end")
        yield "  " * depth + line
        depth += not line.startswith("--") and bool(re.search(r"\b(do|then)$|\bfunction[ (].*\)$", line))


def source(api: Interface) -> str:
    library, runtime, extras = ((ROOT / f"bindings/lua/src/{it}.lua").read_text("utf-8")
                                for it in ("library", "runtime", "extras"))
    # The types outlive a module that is loaded again.
    types = ['if not pcall(ffi.typeof, "carom_id") then ffi.cdef [[', *declarations(api), "]] end"]
    return "\n".join([f"-- Carom, for LuaJIT and LÖVE. {NOTICE.replace('generate.', 'pack.')}", library, *types, runtime,
                      "-- luacheck: push ignore 21 31 4", *indented(Calls(api).all()), "-- luacheck: pop", extras])
