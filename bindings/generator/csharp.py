"""The C# package, but for the runtime in bindings/csharp: a safe method for every C function."""
from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from .calls import SHAPES, shape_kinds
from .csharp_types import NUMERICS, Types, local, member_name, summary
from .headers import Function, Interface, Member
from .methods import POINTING, TEXTS, WORLD, WRITTEN, Method, classes, destroyer, item_of, methods, signature_of
from .text import NOTICE, bare, camel, joined, pascal


@dataclass
class Code:
    """The parts of one method."""
    taken: list[tuple[str, str, str]] = field(default_factory=list)
    """The type, name and default of each parameter."""
    before: list[str] = field(default_factory=list)
    pins: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    results: list[tuple[str, str, str]] = field(default_factory=list)
    """The type, name and value of each."""

    def declared(self, without: str = "") -> str:
        return joined(f"{kind} {name}{default and f' = {default}'}" for kind, name, default in self.ordered()
                      if name != without)

    def ordered(self) -> list[tuple[str, str, str]]:
        return sorted(self.taken, key=lambda it: bool(it[2]))


class Methods(Types):
    def class_name(self, name: str) -> str:
        return name + "Shape" * any(self.named(it) == name for it in self.api.structs)

    def class_of(self, method: Method, made: Member) -> str:
        """Of a handle that a call gives: as exact as its names allow."""
        if made.type == WORLD and re.match(r"The [23]D", method.doc):
            return "World" + "3" * ("3D" in method.doc[:6])
        known = classes(self.api)
        is_same = not method.subject or made.name.endswith("ed") or made.name == "frames"
        named = known.get(made.name.removesuffix("s"), ("", ""))
        kind = (method.owner, made.type) if is_same and method.owner else named
        is_exact = made.type in SHAPES and kind in known.values() and kind[1] == made.type
        return self.class_name(kind[0]) if is_exact else self.public(item_of(made))

    def span(self, method: Method, it: Member, code: Code) -> str:
        item, name, is_read = item_of(it), local(it.name), it.role in ("array", "in_out")
        kind = self.class_of(method, it) if it.role == "new" else self.public(item)
        code.taken.append((f"{'ReadOnly' * (it.role == 'array')}Span<{kind}>", name, "default" * it.nullable))
        sizer = next((each for each in method.parameters if each.name == it.counted_by), None)
        length = f"c_{it.counted_by}" if sizer else str(it.length)
        if it.role == "totals":
            length = f"c_{method.free('count')[0].name}"
        elif sizer and sizer.role == "each":
            length = f"checked({length} * c_{method.free('count')[0].name})"
        code.before.append(f"if (!{name}.IsEmpty) " * it.nullable + f"{'Same' if is_read else 'Room'}({name}.Length, "
                           f'{length}{f" * {it.each}" * bool(it.each)}, "{camel(it.name)}");')
        if self.is_direct(item):
            code.pins.append(f"fixed ({kind}* c_{it.name} = {name})")
            return f"c_{it.name}"
        size = f"sizeof({self.raw(item)})"
        room = self.written(item, name) if is_read else f"s_.Allocate({name}.Length, {size})"
        code.before.append(f"void* c_{it.name} = {room};")
        if it.role != "array":
            total = method.total_of(it.counted_by) if sizer and sizer.role == "capacity" else None
            count = f"Math.Min((ulong)c_{total.name}, {length})" if total else length
            code.after.append(f"s_.Fill({name}, c_{it.name}, (nuint){count}, {size}, "
                              f"{self.reader(item, it.role == 'new', f'({kind})' * (it.role == 'new'))});")
        return f"c_{it.name}"

    def answer(self, method: Method, it: Member, code: Code) -> str:
        item, name = item_of(it), f"c_{it.name}"
        code.before.append(f"{self.raw(item)} {name} = default;")
        kind, value = self.public(item), self.from_c(item, name, it.role == "new")
        if method.twin_of(it):
            code.taken.append(("bool", f"with{pascal(it.name)}", "true"))
            code.after.append(f"using var {it.name}_ = {value};")
            return f"with{pascal(it.name)} ? &{name} : null"
        if it.type == "carom_list":
            listed = Member("", it.item)
            kind = f"ReadOnlySpan<{self.public(listed)}>"
            value = self.copied(listed, f"{name}.items", f"{name}.count", f"{name}.stride", method.name) + ".Span"
        elif it.type in self.api.handles:
            kind = self.class_of(method, it)
            value = f"({kind}){value}"
        elif it.type in self.api.structs and self.api.structs[it.type].has("found"):
            kind, value = kind + "?", f"{name}.found == 0 ? null : {value}"
        code.results.append((kind, it.name, value))
        return f"&{name}"

    def argument(self, method: Method, at: int, code: Code) -> str:
        it = method.parameters[at]
        name, item = local(it.name), item_of(it)
        if it.name in method.fixed:
            return str(method.fixed[it.name] or "default")
        if it.role == "size":
            return f"(nuint)sizeof({method.parameters[at - 1].type})"
        if it.role == "handle":
            if it is method.subject:
                return f"s_.Use(this, {str(method.edits).lower()})"
            code.taken.append((self.public(it), name, "null" * it.nullable))
            return f"s_.Hold({name})" if it.const or it.nullable else f"s_.Edit({name})"
        if it.role in ("count", "capacity", "each"):
            first = next(iter(method.counted_by(it)), None) if it.role != "each" else None
            code.taken += [("int", name, "")] * (not first)
            length = f"{local(first.name)}.Length / {first.each or 1}" if first else name
            code.before.insert(0, f'nuint c_{it.name} = Size({length}, "{camel(it.name)}");')
            return f"({self.raw(it)})c_{it.name}"
        if it.role == "totals" or it.role in POINTING and (it.counted_by or it.length):
            return self.span(method, it, code)
        if it.role in ("out", "new", "total"):
            return self.answer(method, it, code)
        if it.role in ("in", "in_out"):
            kind = "ref " if it.role == "in_out" else "in " * (it.type in self.api.structs)
            is_optional = it.nullable and it.role == "in" and not item.pointers
            code.taken.append((kind + self.public(item) + "?" * is_optional, name, "null" * is_optional))
            if is_optional:
                return f"{name} is {{ }} {it.name}_ ? s_.Put({self.to_c(item, f'{it.name}_')}) : null"
            code.before.append(f"{self.raw(item)} c_{it.name} = {self.to_c(item, name)};")
            code.after += [f"{name} = {self.from_c(item, f'c_{it.name}')};"] * (it.role == "in_out")
            return f"&c_{it.name}"
        if it.role == "context":
            code.before.insert(0, "void* c_context = s_.Context();")
            code.before[1:1] = [f"s_.Callbacks.Add({local(each.name)});" for each in method.free("callback")]
            return "c_context"
        if it.role == "callback":
            code.taken.append((self.delegate_name(it, ""), name, ""))
            return f"{name} == null ? null : {method.function.name}_{it.name}.Address"
        code.taken.append((self.public(it), name, "null" * (it.role == "text" and it.nullable)))
        return self.to_c(it, name)

    def method(self, method: Method, seen: set[str]) -> Iterator[str]:
        code, function, owner = Code(), method.function, self.class_name(method.owner) or "Collide"
        call = f"{function.name}({joined(self.argument(method, at, code) for at in range(len(method.parameters)))})"
        if function.returns == "carom_status":
            call = f"s_.Check({call})"
        elif function.returns != "void":
            given = returned(function)
            code.before.append(f"{self.raw(given)} returned_;")
            code.results.insert(0, (self.public(given), "result", self.from_c(given, "returned_")))
            call = f"returned_ = {call}"
        if len(code.results) > 1:
            code.results = [(kind.replace("ReadOnlySpan", "ReadOnlyMemory"), name, value.removesuffix(".Span"))
                            for kind, name, value in code.results]
            code.results = [(f"({joined(f'{kind} {pascal(name)}' for kind, name, _ in code.results)})", "",
                             f"({joined(value for *_, value in code.results)})")]
        kind, result, value = code.results[0] if code.results else ("void", "", "")
        # A free 3D call is an overload of its 2D twin, if C# can tell the two apart.
        kinds = [it[0].removeprefix("in ") for it in code.ordered()]
        names = (method.name if method.owner else method.name.removesuffix("3"), method.name, bare(function.name))
        name = next((it for it in names if f"{owner}.{it}{kinds}" not in seen), None)
        if name is None:
            return
        seen.add(f"{owner}.{name}{kinds}")
        is_new = method.owner in ("World", "World3") and f"WorldBase.{name}{kinds}" in seen
        start = f"{summary(method.doc)}public {'new ' * is_new}{'static ' * (not method.subject)}"
        title = member_name(name, owner)
        if method.name:
            yield f"{start}{kind} {title}({code.declared()}) {{"
        else:
            yield f"{summary(method.doc)}public {owner}({code.declared()}) : base(default(Address)) {{"
        lent = " ".join([method.doc, *(self.api.structs[it.type].doc for it in method.free("out")
                                       if it.type in self.api.structs)])
        yield "using var s_ = Scope.Open();" + " s_.ReusesMemory = true;" * ("until the next" in lent)
        yield from (*code.before, *code.pins, call + ";", *code.after)
        yield (f"return {value};" * bool(value) if method.name else f"SetHandle((IntPtr)c_{result});") + "\n}"

        # Where garbage does not matter, the call can make its own room.
        written = method.free(*WRITTEN, "total")
        if method.can_ask_again and [it.role for it in written][1:] == ["total"] and written[0].counted_by:
            room = local(written[0].name)
            item = next(it[0] for it in code.taken if it[1] == room)[len("Span<"):-1]
            without = [it[0].removeprefix("in ") for it in code.ordered() if it[1] != room]
            if f"{owner}.{name}{without}" not in seen and kind == "int":
                seen.add(f"{owner}.{name}{without}")
                again = f"{title}({joined('ref ' * it[0].startswith('ref ') + it[1] for it in code.ordered())})"
                yield f"{start}{item}[] {title}({code.declared(room)}) {{\nvar {room} = Array.Empty<{item}>();"
                yield f"for (int total_; (total_ = {again}) != {room}.Length;) {room} = new {item}[total_];"
                yield f"return {room};\n}}"

    def handles(self) -> Iterator[str]:
        wrapped = {name: handle for name, handle in classes(self.api).values()} | {"World": WORLD}
        all_methods, seen = methods(self.api), set[str]()
        for name, handle in wrapped.items():
            base, title = self.public(Member("", handle, pointers=1)), self.class_name(name)
            is_final = name != base or handle not in (*SHAPES, WORLD)
            yield summary(self.api.handles[handle].doc) + f"public {'sealed ' * is_final}unsafe partial class {title}"
            yield f": {'Handle' if name == base else base} {{\ninternal {title}(Address address) : base(address) {{ }}"
            if name == base and destroyer(self.api, handle):
                yield f"private protected override void Free() => {destroyer(self.api, handle)}((void*)handle);"
            yield from (line for it in all_methods if it.owner == name for line in self.method(it, seen))
            yield "}"
        yield "/// <summary>The calls that need no world.</summary>\npublic static unsafe partial class Collide {"
        yield from (line for it in all_methods if not it.owner for line in self.method(it, seen))
        yield "}"

    def wrappers(self) -> Iterator[str]:
        """Each gives a handle its class. A lent one is copied if it can be, and else keeps its lender alive."""
        for handle in (it for it in self.api.handles if it != TEXTS):
            name = self.public(Member("", handle, pointers=1))
            yield f"internal static {name} {handle}_of(Scope s_, void* p, bool isLent) {{\nif (p == null) return null;"
            made = f"new {name}(new Address(p))"
            if handle in SHAPES:
                yield f"if (isLent) {{ void* copy; s_.Check({handle}_copy(p, &copy)); p = copy; isLent = false; }}"
            if handle in (*SHAPES, WORLD):
                yield f"{handle}_info info;\ns_.Check({handle}_get_info(p, &info, (nuint)sizeof({handle}_info)));"
                kinds = {2: "World", 3: "World3"} if handle == WORLD else {
                    it.value: self.class_name(it.name) for it in shape_kinds(self.api)
                    if handle == f"carom_shape{it.three}"}
                cases = joined(f"{value} => new {kind}(new Address(p))" for value, kind in kinds.items())
                made = f"info.{'dimensions' if handle == WORLD else 'kind'} switch {{ {cases}, _ => {made} }}"
            yield f"{name} made = {made};\nif (isLent) s_.Lend(made);\nreturn made;\n}}"

    def native(self) -> Iterator[str]:
        yield "internal static unsafe partial class Native {"
        for function in self.api.functions.values():
            taken = joined(f"{'void*' if it.length else self.raw(it)} @{it.name}" for it in function.parameters)
            yield "[DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]"
            yield f"internal static extern {self.raw(returned(function))} {function.name}({taken});"
        yield "static bool IsLaidOutAsC() => IntPtr.Size == 8"
        for name, struct in self.api.structs.items():
            for kind in [name] + [self.named(name)] * self.is_direct(Member("", name)):
                yield f"&& sizeof({kind}) == {struct.sizes[1]}"
        yield ";"
        yield from self.wrappers()
        for name, struct in self.api.structs.items():
            if not self.is_direct(Member("", name)) and name != "carom_list":
                yield from self.writer(struct, self.named(name))
                yield from self.reader_of(struct, self.named(name))
        yield "}"

    def all(self) -> Iterator[str]:
        yield "namespace Carom {"
        yield from self.enums()
        callbacks = [it for struct in self.api.structs.values() for it in self.callbacks_of(struct)]
        callbacks += [self.callback(self.delegate_name(it, ""), f"{method.function.name}_{it.name}",
                                    signature_of(self.api, it), slot)
                      for method in methods(self.api) for slot, it in enumerate(method.free("callback"))]
        yield from dict.fromkeys(it for both in callbacks for it in both)
        for name, struct in self.api.structs.items():
            yield from self.mirror(struct)
            if name not in (*NUMERICS, "carom_list"):
                declare = self.direct if self.is_direct(Member("", name)) else self.converted
                yield from declare(struct, self.named(name))
        yield from self.handles()
        yield from self.native()
        yield "}"


def returned(function: Function) -> Member:
    return Member("result", function.returns.removeprefix("const ").rstrip("*"), pointers=function.returns.count("*"))


def source(api: Interface) -> str:
    head = [f"// <auto-generated/> {NOTICE.replace('generate.', 'pack.')}", "#pragma warning disable CS0649, CS0169",
            *(f"using {it};" for it in ("System", "System.Numerics", "System.Runtime.InteropServices")),
            "using static Carom.Native;"]
    return "\n".join([*head, *Methods(api).all()]) + "\n"
