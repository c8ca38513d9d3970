"""C's types as LuaJIT declares them, and how their values pass to and from Lua's tables."""
from __future__ import annotations

import re
from collections.abc import Iterator

from .headers import Function, Interface, Member, Struct, Value
from .methods import fields_of, item_of, settled
from .text import joined

KEYWORDS = "and break do else elseif end false for function goto if in local nil not or repeat return then true until"
RANGES = {"int8_t": (-128, 127), "uint8_t": (0, 255), "int16_t": (-32768, 32767), "uint16_t": (0, 65535),
          "int32_t": (-2**31, 2**31 - 1)}
GIVEN = ("value", "text", "handle", "raw", "callback", "in", "array")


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
        if it.type in self.api.handles or it.type in self.api.structs and not it.pointers:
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
        given = [(path, it) for path, it in found if it.role in GIVEN]
        defaults = [leaf for it in struct.fields for leaf in leaves(self.api, it, it.name, self.api.default_of(it))]
        is_strict = struct.kind == "value" and not defaults and not any(it.type == "carom_bool" for _, it in given)
        if not is_strict:
            keys = [f'"{it.name}"' for _, it in found]
            keys += [str(at + 1) for at in range(len(given)) if struct.kind == "value"]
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
            elif it.role not in ("value", "text", "handle", "count", "raw"):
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
                is_read = it.role == "in"
                values.append(self.load(item_of(it) if is_read else it, f"{it.name}_" + "[0]" * is_read))
        kinds = joined(re.sub(r"^carom_id$", "uint64_t", c_type(it)) for it in signature.parameters)
        result = "not not " * (signature.returns == "carom_bool") + f"call({joined(values)})"
        return "\n".join([f'trampoline["{name}"] = {{ type = "{signature.returns} (*)({kinds})", slot = {slot}, '
                          f'nothing = 0, call = function({joined(["keep", "call", *(f"{it.name}_" for it in given)])})',
                          *lines, f"return {result}\nend }}"])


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
