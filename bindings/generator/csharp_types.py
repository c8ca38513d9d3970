"""C#'s enums, structs and delegates, with their mirrors in C and the conversions between the two.

A struct of plain numbers has C's layout, so spans of it pass with no copy. Any other is converted, by ToC and FromC.
"""
from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from html import escape

from .headers import Function, Interface, Member, Struct, Value
from .methods import CLASSES, TEXTS, fields_of, item_of, settled, signature_of
from .text import bare, camel, joined, pascal

NUMBERS = {"float": "float", "double": "double", "int8_t": "sbyte", "int16_t": "short", "int32_t": "int", "int": "int",
           "int64_t": "long", "uint8_t": "byte", "uint16_t": "ushort", "uint32_t": "uint", "uint64_t": "ulong",
           "size_t": "nuint", "void": "void"}
NUMERICS = {"carom_vec2": "Vector2", "carom_vec3": "Vector3", "carom_quat": "Quaternion"}
NAMES = {**NUMERICS, **CLASSES, "carom_id": "BodyId", "carom_rect": "PixelRect", "carom_roles": "Role",
         "carom_bool": "bool", "size_t": "int", "char": "string", TEXTS: "string[]"}
KEYWORDS = set("as base bool break byte case char checked class const default do double else event explicit false "
               "fixed float for goto if in int interface internal is lock long new null object operator out override "
               "params private public ref return short static string struct switch this throw true try using".split())


def local(name: str) -> str:
    return "@" * (name in KEYWORDS) + camel(name)


def summary(doc: str) -> str:
    return f"/// <summary>{escape(doc, quote=False)}</summary>\n" * bool(doc)


def member_name(name: str, owner: str) -> str:
    """A member cannot have its type's name, nor one that it would inherit."""
    return pascal(name) + "Of" * (pascal(name) in (owner, "Equals", "Close", "Dispose", "GetType", "ToString"))


class Types:
    def __init__(self, api: Interface) -> None:
        self.api = api

    def is_enum(self, name: str) -> bool:
        return name == "carom_roles" or name in self.api.numbers and bool(self.api.numbers[name].values)

    def is_direct(self, it: Member) -> bool:
        """Whether it is the same bytes in both languages."""
        struct = self.api.structs.get(it.type)
        if struct and not it.pointers:
            return struct.kind != "settings" and all(each.role != "flag" and self.is_direct(each)
                                                     for each in struct.fields)
        return not it.pointers and it.type != "size_t" and it.role != "callback"

    def is_address(self, it: Member) -> bool:
        """Whether it is a pointer that C# knows nothing about."""
        is_known = it.pointers == 1 and (it.type in self.api.handles or it.type == "char")
        return it.role in ("raw", "callback") or bool(it.pointers) and not is_known

    def public(self, it: Member) -> str:
        if self.is_address(it):
            return "IntPtr"
        if it.type in NAMES:
            return NAMES[it.type]
        if it.type in self.api.structs or it.pointers or self.is_enum(it.type):
            return pascal(bare(it.type))
        return NUMBERS[self.api.number_of(it.type)]

    def raw(self, it: Member) -> str:
        if it.pointers or it.type == "function" or it.type in self.api.callbacks:
            return "void*"
        return it.type if it.type in self.api.structs else NUMBERS[self.api.number_of(it.type)]

    def to_c(self, it: Member, value: str) -> str:
        if self.is_address(it):
            return f"(void*){value}"
        if it.pointers:
            return f"s_.Text({value})" if it.type == "char" else "null" if it.type == TEXTS else f"s_.Hold({value})"
        if it.type in self.api.structs:
            return f"As<{self.public(it)}, {it.type}>({value})" if self.is_direct(it) else f"ToC(s_, {value})"
        return {"carom_bool": f"(byte)({value} ? 1 : 0)", "size_t": f'Size({value}, "{camel(it.name)}")'}.get(
            it.type, f"({self.raw(it)}){value}")

    def from_c(self, it: Member, value: str, is_new: bool = False) -> str:
        if self.is_address(it):
            return f"(IntPtr){value}"
        if it.pointers:
            return f"Text({value})" if it.type == "char" else f"{it.type}_of(s_, {value}, {str(not is_new).lower()})"
        if it.type in self.api.structs:
            return f"As<{it.type}, {self.public(it)}>({value})" if self.is_direct(it) else f"FromC(s_, {value})"
        return {"carom_bool": f"{value} != 0", "size_t": f"Count({value})"}.get(it.type, f"({self.public(it)}){value}")

    def reader(self, it: Member, is_new: bool = False, cast: str = "") -> str:
        return f"static (s_, p_) => {cast}({self.from_c(it, f'(*({self.raw(it)}*)p_)', is_new)})"

    def written(self, it: Member, span: str) -> str:
        """The address of a converted copy of a span."""
        return (f"s_.Write<{self.public(it)}>({span}, sizeof({self.raw(it)}), "
                f"static (s_, p_, v_) => *({self.raw(it)}*)p_ = {self.to_c(it, 'v_')})")

    def copied(self, it: Member, items: str, count: str, stride: str, key: str) -> str:
        """What C lends, as memory of C#'s own."""
        if self.is_direct(it):
            return f's_.Copy<{self.public(it)}>({items}, {count}, {stride}, "{key}")'
        return f"s_.Read<{self.public(it)}>({items}, {count}, {stride}, {self.reader(it)})"

    def literal(self, it: Member, value: Value) -> str:
        if isinstance(value, list):
            inner = self.api.structs[it.type].fields
            return f"new {self.public(it)}({joined(self.literal(*pair) for pair in zip(inner, value))})"
        kind = self.public(it)
        return str(bool(value)).lower() if kind == "bool" else f"{value}f" if kind == "float" else f"({kind})({value})"

    def default(self, it: Member) -> str:
        """Empty if C#'s own default is the same."""
        def is_zero(value: Value) -> bool:
            return all(map(is_zero, value)) if isinstance(value, list) else not value

        value = self.api.default_of(it)
        if it.flag or it.length or is_zero(value) or it.type in self.api.structs and not self.is_direct(it):
            return ""
        return f"new {self.public(it)}()" if it.default is None and it.type in self.api.structs and (
            it.type not in NUMERICS) else self.literal(it, value)

    def enums(self) -> Iterator[str]:
        for number in self.api.numbers.values():
            prefix = re.sub(r"[^_]*$", "", os.path.commonprefix([it.name for it in number.values]))
            values = self.api.numbers["carom_role"].values * (number.name == "carom_uses") + number.values
            if values:
                yield summary(number.doc) + "[Flags] " * (number.type == "uint32_t")
                yield f"public enum {pascal(bare(number.name))} : {NUMBERS[number.type]} {{"
                for it in values:
                    name = re.sub(r"^\d", r"_\g<0>", pascal(it.name[len(prefix):].lower()))
                    yield f"{summary(it.doc)}{name} = {it.value},"
                yield "}"

    def mirror(self, struct: Struct) -> Iterator[str]:
        yield f"internal unsafe struct {struct.name} {{"
        for it in struct.fields:
            length = 7 if "sizeof(void*)" in it.declaration else it.length or 1
            yield f"public {self.raw(it)} {joined([f'@{it.name}', *(f'{it.name}_{i}' for i in range(1, length))])};"
        yield "}"

    def constructor(self, name: str, members: list[Member], kinds: list[str]) -> str:
        """Of a value. Its last members may be left out if they have defaults."""
        needed = max((at + 1 for at, it in enumerate(members) if not self.default(it)), default=1)
        taken, lines = [], []
        for at, (it, kind) in enumerate(zip(members, kinds)):
            taken.append(f"{kind} {local(it.name)}" if at < needed else f"{kind}? {local(it.name)} = null")
            otherwise = f" ?? {self.default(it)}" * (at >= needed)
            lines.append(f"{member_name(it.name, name)} = {local(it.name)}{otherwise};")
        return f"public {name}({joined(taken)}) {{ {' '.join(lines)} }}"

    def direct(self, struct: Struct, name: str) -> Iterator[str]:
        yield f"{summary(struct.doc)}public partial record struct {name} {{"
        for it in struct.fields:
            kind, title = self.public(it), member_name(it.name, name)
            if it.role == "found":
                yield f"internal {self.raw(it)} found;\npublic readonly bool Found => found != 0;"
            elif it.length or it.role == "padding":
                items = [f"{it.name}_{i}" for i in range(it.length or 1)]
                yield f"internal {kind} {joined(items)};"
                cases = joined(f"{i} => {item}" for i, item in enumerate(items))
                if it.role != "padding":
                    yield (f"{summary(it.doc)}public readonly {kind} {title}(int index) => index switch {{ {cases}, "
                           "_ => throw new ArgumentOutOfRangeException(nameof(index)) };")
            else:
                yield f"{summary(it.doc)}public {kind} {title};"
        shown = struct.shown()
        if struct.kind == "value" and not any(it.length for it in shown):
            yield self.constructor(name, shown, [self.public(it) for it in shown])
        if defaults := [f"{member_name(it.name, name)} = {self.default(it)};" for it in shown if self.default(it)]:
            yield f"public {name}() {{ {' '.join(defaults)} }}"
        yield "}"

    def delegate_name(self, callback: Member, owner: str) -> str:
        return (owner + pascal(callback.name) if callback.signature else pascal(bare(callback.type)[:-3])) + "Callback"

    def properties(self, struct: Struct) -> Iterator[tuple[str, Member, str]]:
        """Each with its path in C and its type."""
        for path, it in fields_of(self.api, struct):
            if it.role == "list":
                for at, item in enumerate(it.item.split()):
                    yield path, replace(it, name=it.name + "3" * at, type=item), f"ReadOnlyMemory<{self.named(item)}>"
            elif it.role == "array" or it.length:
                yield path, it, f"ReadOnlyMemory<{self.public(item_of(it))}>"
            elif it.role == "room" and self.is_direct(item_of(it)):
                yield path, it, f"Memory<{self.public(item_of(it))}>"
            elif it.role == "callback":
                yield path, it, self.delegate_name(it, self.named(struct.name))
            elif it.role in ("value", "text", "handle", "in", "raw"):
                yield path, it, self.public(item_of(it) if it.role == "in" else it) + "?" * bool(
                    it.flag or it.role == "in")

    def named(self, c_type: str) -> str:
        return self.public(Member("", c_type))

    def converted(self, struct: Struct, name: str) -> Iterator[str]:
        """Its `default` has C's defaults, since C# has many ways to make a struct with no constructor."""
        yield f"{summary(struct.doc)}public partial struct {name} {{"
        found = list(self.properties(struct))
        for _, it, kind in found:
            title = member_name(it.name, name)
            if struct.kind == "record" and kind.startswith("ReadOnlyMemory"):
                wrong = 'throw new InvalidOperationException("a 2D world has Contacts, and a 3D one Contacts3")'
                yield f"internal {kind}? {it.name}_;\n{summary(it.doc)}"
                yield f"public readonly {kind.replace('Memory', 'Span')} {title} => ({it.name}_ ?? " + (
                    f"{wrong}).Span;" if " " in it.item else "default).Span;")
            elif self.default(it):
                yield f"private {kind}? {it.name}_;\n{summary(it.doc)}public {kind} {title} {{ "
                yield f"readonly get => {it.name}_ ?? {self.default(it)}; set => {it.name}_ = value; }}"
            else:
                yield f"{summary(it.doc)}public {kind} {title} {{ get; {'internal ' * (struct.kind == 'record')}set; }}"
        if struct.has("found"):
            yield "public bool Found { get; internal set; }"
        if struct.kind == "value" and found:
            yield self.constructor(name, [it for _, it, _ in found], [kind for *_, kind in found])
        yield "}"

    def writer(self, struct: Struct, name: str) -> Iterator[str]:
        yield f"internal static {struct.name} ToC(Scope s_, in {name} v) {{\n{struct.name} c = default;"
        if struct.kind == "settings":
            yield f"c.struct_size = (uint)sizeof({struct.name});"
        yield from (f"c.{path} = (nuint)sizeof({it.item});" for path, it in fields_of(self.api, struct)
                    if it.role == "size")
        # A record that goes back in has no use for what it was lent.
        found = [it for it in self.properties(struct) if struct.kind != "record" or "Memory<" not in it[2]]
        if callbacks := [f"v.{member_name(it.name, name)}" for _, it, _ in found if it.role == "callback"]:
            yield f"if ({' || '.join(f'{it} != null' for it in callbacks)}) {{ c.context = s_.Context();"
            yield " ".join(f"s_.Callbacks.Add({it});" for it in callbacks) + " }"
        for path, it, _ in found:
            value, item, to = f"v.{member_name(it.name, name)}", item_of(it), f"c.@{path}"
            if it.role == "callback":
                yield f"if ({value} != null) {to} = {struct.name}_{it.name}.Address;"
            elif it.length:
                yield f"if (!{value}.IsEmpty) {{ " + f"c.{it.flag} = 1; " * bool(it.flag) + (
                    f'Same({value}.Length, {it.length}, "{pascal(it.name)}");')
                yield f"for (int i = 0; i < {it.length}; ++i) (&{to})[i] = {self.to_c(item, f'{value}.Span[i]')}; }}"
            elif it.role in ("array", "room"):
                pinned = f"s_.Pin<{self.public(item)}>({value})"
                yield f"{to} = {pinned if self.is_direct(item) else self.written(item, f'{value}.Span')};"
                if it.counted_by:
                    yield f'Share(ref c.{it.counted_by}, {value}.Length, "{pascal(it.name)}");'
            elif it.role == "in":
                yield f"if ({value} is {{ }} {it.name}_) {to} = s_.Put({self.to_c(item, f'{it.name}_')});"
            elif it.flag:
                yield f"if ({value} is {{ }} {it.name}_) {{ c.{it.flag} = 1; {to} = {self.to_c(it, f'{it.name}_')}; }}"
            elif it.role != "list":
                yield f"{to} = {self.to_c(it, value)};"
        yield "c.found = (byte)(v.Found ? 1 : 0);\n" * struct.has("found") + "return c;\n}"

    def reader_of(self, struct: Struct, name: str) -> Iterator[str]:
        yield f"internal static {name} FromC(Scope s_, {struct.name} c) {{\n{name} v = default;"
        for path, it, kind in self.properties(struct):
            given, item, key = f"c.@{path}", item_of(it), f"{struct.name}.{it.name}"
            is_span = struct.kind == "record" and kind.startswith("ReadOnlyMemory")
            to = f"if (c.{it.flag} != 0) " * bool(it.flag) + (
                f"v.{it.name}_" if is_span else f"v.{member_name(it.name, name)}")
            if it.role == "list":
                only = f"if (s_.Subject is {'' if it.name.endswith('3') else 'not '}World3) " * (" " in it.item)
                copy = self.copied(Member("", it.type), f"{given}.items", f"{given}.count", f"{given}.stride", key)
                yield f"{only}{to} = {copy};"
            elif it.role == "array" or it.length:
                count = f"c.{it.counted_by}" if it.counted_by else str(it.length)
                stride = f"(nuint)sizeof({self.raw(item)})"
                yield f"{to} = {self.copied(item, '&' * bool(it.length) + given, count, stride, key)};"
            elif it.role not in ("room", "callback", "in"):
                yield f"{to} = {self.from_c(it, given)};"
        yield "v.Found = c.found != 0;\n" * struct.has("found") + "return v;\n}"

    def passed(self, it: Member) -> tuple[str, str]:
        """A callback's parameter: its type, and its value."""
        item, name = item_of(it), f"@{it.name}"
        if it.role == "array" and self.is_direct(item):
            return f"ReadOnlySpan<{self.public(item)}>", f"new({name}, checked((int){it.counted_by}))"
        if it.role == "in":
            return self.public(item), self.from_c(item, f"(*({self.raw(item)}*){name})")
        return self.public(it), self.from_c(it, name)

    def callback(self, name: str, holder: str, signature: Function, slot: int) -> tuple[str, str]:
        """The delegate, and the native function that calls the one in that slot of the context."""
        parameters = settled(signature)
        counts = {it.counted_by for it in parameters if self.passed(it)[0].startswith("ReadOnlySpan")}
        shown = [it for it in parameters if it.role != "context" and it.name not in counts]
        result = Member("result", signature.returns.rstrip("*").removeprefix("const "), False,
                        signature.returns.count("*"), role="raw" if "*" in signature.returns else "value")
        head = f"{self.raw(result)} {{}}({joined(f'{self.raw(it)} @{it.name}' for it in parameters)})"
        context = next((it.name for it in parameters if it.role == "context"), "null")
        call = f"s_.Callback<{name}>({context}, {slot})({joined(self.passed(it)[1] for it in shown)})"
        gives = result.type != "void" or result.pointers
        taken = joined(f"{self.passed(it)[0]} {local(it.name)}" for it in shown)
        return f"{summary(signature.doc)}public delegate {self.public(result)} {name}({taken});", f"""
            internal static unsafe class {holder} {{
            [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate {head.format('Raw')};
            static readonly Raw Kept = Call;
            public static readonly void* Address = (void*)Marshal.GetFunctionPointerForDelegate(Kept);
            [MonoPInvokeCallback(typeof(Raw))] static {head.format('Call')} {{
            using var s_ = Scope.OpenCallback({context});
            try {{ if (!s_.HasFailed) {f'return {self.to_c(result, call)}' if gives else call}; }}
            catch (Exception error) {{ s_.Fail(error); }}
            {'return default;' * bool(gives)}\n}}\n}}"""

    def callbacks_of(self, struct: Struct) -> Iterator[tuple[str, str]]:
        for slot, it in enumerate(it for it in struct.fields if it.role == "callback"):
            name = self.delegate_name(it, self.named(struct.name))
            yield self.callback(name, f"{struct.name}_{it.name}", signature_of(self.api, it), slot)
