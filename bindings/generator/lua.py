"""The Lua module, for LuaJIT: the sources in bindings/lua/src round a function for every C one."""
from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from .calls import SHAPES, shape_kinds
from .headers import Interface, Member
from .lua_values import Values, c_type, declarations, index
from .methods import POINTING, TEXTS, WORLD, Method, classes, destroyer, fields_of, item_of, methods, signature_of
from .text import NOTICE, ROOT, bare, joined, paragraph

# Lists start with this much room, and are asked for again if it was too little.
FIRST_ROOM = 8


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
    def grows(self, code: Code, capacity: str, total: str, first: int | str) -> None:
        code.before.append(f"local {capacity} = {first}")
        code.shortfalls.append(f"if {total} > {capacity} then {capacity}, again = tonumber({total}), true end")

    def sizer(self, method: Method, it: Member, code: Code) -> None:
        members, total, name = method.counted_by(it), method.total_of(it.name), f"c_{it.name}"
        if members and members[0].role in ("array", "in_out"):
            first, value = members[0], f"{members[0].name}_" + " or {}" * members[0].nullable
            length = f'select(2, bytes(keep, {value}, "{first.name}"))' if first.type == "uint8_t" else (
                f'list({value}, "{first.name}")')
            code.before.insert(0, f"local {name} = math.floor({length} / {first.each or 1})")
        elif total and method.can_ask_again and members[0].type == "uint8_t":
            # Bytes are much work to make, so the room that they last took is the first guess.
            self.grows(code, name, f"c_{total.name}[0]", f"last_sizes.{method.name} or 0")
            code.after.append(f"last_sizes.{method.name} = tonumber(c_{total.name}[0]) * 2")
        elif total and method.can_ask_again:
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
            fitted = f"math.min(tonumber(c_{total.name}[at]), {count})"
            code.after += [f"local {result} = {{}}\nfor at = 0, {questions} - 1 do",
                           self.loaded(it, "share", f"{name}[at * {count} + i]", fitted),
                           f"{result}[at + 1] = share\nend"]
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
            wanted = f"c_{it.counted_by} * {it.each or 1}" if it.counted_by else it.length
            lines.append(f'same({it.name}_length, {wanted}, "{it.name}")')
        else:
            lines = [f'{name} = room(keep, "{c_type(item)}", 1)', self.store(item, f"{name}[0]", value)]
        body = "\n".join(lines)
        code.before.append(f"local {name}\n" + (f"if {value} ~= nil then\n{body}\nend" if it.nullable else body))
        if it.nullable and it.role == "in_out":
            count = f"c_{it.counted_by}" if it.counted_by else 1
            code.before.append(f'{name} = {name} or room(keep, "{c_type(item)}", {count})')

    def add_rooms(self, method: Method, options: Member, code: Code) -> None:
        """Where options point to room for more answers, those join the call's own."""
        answers = method.free("out")
        if len(answers) != 1 or answers[0].counted_by or answers[0].type not in self.api.structs:
            return
        found, name = list(fields_of(self.api, self.api.structs[options.type])), f"c_{options.name}[0]"
        record, answer = self.api.structs[answers[0].type], answers[0].name
        if any(it.role == "room" for _, it in found):
            code.before.insert(0, f"{options.name}_ = {options.name}_ or {{}}")
        code.rooms += [f"{name}.{it.name} = {self.api.structs[it.item].sizes[1]}"
                       for _, it in found if it.role == "size"]
        for it in (it for _, it in found if it.role == "room"):
            total, items = it.counted_by.replace("capacity", "count"), f"room_{it.name}"
            if it.counted_by and method.can_ask_again and any(each.name == total for each in record.fields):
                self.grows(code, it.counted_by, f"c_{answer}[0].{total}", FIRST_ROOM)
                code.rooms.append(f"{name}.{it.counted_by} = {it.counted_by}")
                code.after.append(self.loaded(it, it.name, f"{items}[i]", f"tonumber(c_{answer}[0].{total})"))
                code.after.append(f"{answer}_result.{it.name} = {it.name}")
            elif not it.counted_by:
                code.after.append(f"{answer}_result.{it.name} = {self.load(item_of(it), f'{items}[0]')}")
            else:
                continue
            code.rooms += [f'local {items} = room(keep, "{it.type}", {it.counted_by or 1})',
                           f"{name}.{it.name} = {items}"]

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
            use = "edited" if method.edits else "handle"
            code.before.append(f'local {name} = {use}(keep, self, "{it.type}", "self")')
        elif it.role in ("out", "new"):
            self.answer(method, it, code)
        else:
            code.taken.append((it.name, it.nullable))
            if it.role in POINTING:
                self.given(method, it, code)
            elif it.role == "callback":
                code.before.append(f'local {name} = callback("{method.function.name}.{it.name}", "{it.name}", {value})')
            elif it.type in self.api.structs and not it.pointers:
                value += " or 0" * (it.type == "carom_id" and "may name nothing" in method.doc)
                code.before.append(f'local {name} = room(keep, "{it.type}", 1)[0]\n{self.store(it, name, value)}')
            elif it.role == "handle" and not it.const and not it.nullable:
                code.before.append(f'local {name} = edited(keep, {value}, "{it.type}", "{it.name}")')
            else:
                path = f"game_path(keep, {value}, {str('save' in method.name).lower()})" if it.name == "path" else value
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
        if any(self.calls_back(it) or it.name == "path" for it in method.free("callback", "text", *POINTING)):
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
                for form, title in ((method, "by_id"), (after, "by_shape")):
                    yield from (re.sub(r"^function ", "local function ", line) for line in self.function(form, title))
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
            base, free = "Handle" if base == name else base, f"C.{free}" if free else "nil"
            yield f'define_class("{name}", "{handle}", "{base}", {free})'
        yield "class.World.dimensions, class.World3.dimensions = 2, 3"
        for handle in (it for it in self.api.handles if it != TEXTS):
            methods_ = f"class.{known[bare(handle)][0]}"
            yield f"function get.{handle}(keep, pointer, is_new)\nif pointer == nil then return nil end"
            yield f'pointer = ffi.cast("{handle}*", pointer)'
            if handle in SHAPES:
                yield f'if not is_new then\nlocal copy = room(keep, "{handle}*", 1)'
                yield f"check(C.{handle}_copy(pointer, copy))\npointer, is_new = copy[0], true\nend"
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
    return "\n".join([f"-- Carom, for LuaJIT and LÖVE. {NOTICE.replace('generate.', 'pack.')}", library, *types,
                      runtime, "-- luacheck: push ignore 21 31 4", *indented(Calls(api).all()), "-- luacheck: pop",
                      extras])
