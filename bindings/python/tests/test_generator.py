"""The generator, on declarations that the headers might gain."""
import json
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parents[2]))
from generator import capi, csharp, headers, javascript, lua, python  # noqa: E402
from generator.__main__ import misnamed  # noqa: E402
from generator.text import Fault  # noqa: E402


def extended(*declarations):
    api = headers.read_interface()
    for doc, written in declarations:
        headers.add_declaration(api, "carom/c/shapes3.h", doc, written)
    return api


def generated(api):
    return capi.files(api) | python.files(api) | javascript.files(api)


def test_a_shape_of_numbers_needs_only_its_declarations():
    api = extended(("A cone.", "carom_status carom_cone_create(float radius, float height, carom_shape3** shape)"))
    api.numbers["carom_shape3_kind"].values.append(headers.Constant("CAROM_SHAPE3_CONE", 99, ""))
    files = generated(api)
    assert "Cone{radius, height}" in files["src/capi/generated_calls.cpp"]
    assert "class Cone:" in files["bindings/python/carom/_generated_records.py"]
    assert '"Cone"' in files["bindings/python/carom/__init__.py"]
    assert "new Cone(info.radius, info.size.y)" in files["bindings/js/src/generated_openers.ts"]


def test_a_call_must_have_its_name_in_every_language():
    assert not list(misnamed(extended(), generated(extended())))
    plain = extended(("Spins.", "carom_status carom_world3_spin_body(carom_world* world, carom_id id, float speed)"))
    assert [fault.split()[6] for fault in misnamed(plain, generated(plain))] == ["include/carom,"]
    other = extended(("Names.", "carom_status carom_world3_name_body(carom_world* world, const char* name)"))
    assert [fault.split()[4] for fault in misnamed(other, generated(other))] == ["name_body", "name_body", "nameBody"]


def test_a_declaration_needs_a_contract():
    with pytest.raises(Fault, match="carom_rest.* has no /// contract"):
        extended(("", "carom_status carom_rest(void)"))


def test_the_data_says_what_each_parameter_is():
    functions = {it["name"]: it for it in json.loads(headers.as_json(extended(), ""))["functions"]}
    assert [it["role"] for it in functions["carom_world_find_at"]["parameters"]] == [
        "handle", "array", "count", "in", "out", "size", "each", "totals"]
    vertices, _, indices, tags, _, options, mesh = functions["carom_mesh_create"]["parameters"]
    assert (vertices["counted_by"], indices["counted_by"], indices["each"]) == ("vertex_count", "triangle_count", 3)
    assert tags["nullable"] and options["nullable"] and "nullable" not in indices and mesh["role"] == "new"


def test_csharp_and_lua_need_nothing_written_for_a_new_call():
    api = extended(("Names.", "carom_status carom_world3_name_bodies(carom_world* world, const carom_id* ids, "
                              "size_t count, const char* name, float* sizes)"))
    assert "public float NameBody(in BodyId id, string name)" in csharp.source(api)
    assert "NameBodies(ReadOnlySpan<BodyId> ids, string name, Span<float> sizes)" in csharp.source(api)
    assert "function class.World3.name_bodies(self, ids_, name_)" in lua.source(api)
