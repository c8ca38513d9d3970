"""The stubs must name what the extension has, with the same arguments."""
import ast
import re
from pathlib import Path

from carom import _core

STUBS, CALLS = (ast.parse(Path(_core.__file__).with_name(name).read_text())
                for name in ("_core.pyi", "_generated_calls.pyi"))
STUBS.body += [node for node in CALLS.body if isinstance(node, ast.FunctionDef)]
CLASSES, BASES = ({node.name: node for node in tree.body if isinstance(node, ast.ClassDef)} for tree in (STUBS, CALLS))


def members(node):
    """Each name with its definition, inherited ones too."""
    found = {}
    for base in getattr(node, "bases", []):
        name = base.attr if isinstance(base, ast.Attribute) else getattr(base, "value", base).id
        found |= members((CLASSES | BASES).get(name, ast.Module([], [])))
    for item in node.body:
        if isinstance(item, (ast.FunctionDef, ast.ClassDef, ast.AnnAssign)):
            found[item.target.id if isinstance(item, ast.AnnAssign) else item.name] = item
    return found


def test_stubs_match():
    checked = 0
    owners = [(_core, STUBS)] + [(getattr(_core, name), node) for name, node in CLASSES.items() if name[0] != "_"]
    for owner, node in owners:
        stubs = members(node)
        assert {name for name in dir(owner) if name[0] != "_"} == {name for name in stubs if name[0] != "_"}
        for name, stub in stubs.items():
            doc = getattr(owner, name, None).__doc__ or ""
            signatures = re.findall(rf"{name}\((.*)\) ->", doc)
            if not isinstance(stub, ast.FunctionDef) or not signatures or stub.args.posonlyargs or stub.args.vararg:
                continue
            real = [word for word in re.findall(r"(\w+): ", signatures[-1]) if word != "self"]
            stated = [arg.arg for arg in stub.args.args + stub.args.kwonlyargs if arg.arg != "self"]
            assert real == stated or "**kwargs" in signatures[-1] and set(real) < set(stated), name
            checked += 1
    assert checked > 150
