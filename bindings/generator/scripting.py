"""How a C function looks from a language without pointers. The generators for Lua and the web share it.

What C writes through a pointer becomes a result, sizes and capacities disappear, and JSON is a value.
"""
from __future__ import annotations

import textwrap
from dataclasses import dataclass

from thorp_api import Api, Field, Function, Struct, Type, Value

# These languages read JSON and find paths their own way, and do not run plugins.
LEFT_OUT = {"json.h", "nav.h", "runtime.h"}
GIVEN = {"handle", "json", "text", "blob", "integer", "bool", "struct", "in_struct", "in_out_bytes"}
RETURNED = {"out_integer", "out_handle", "out_bytes", "out_json", "out_struct", "in_out_bytes", "array"}
RANGES = {"int32_t": (-2**31, 2**31 - 1), "uint32_t": (0, 2**32 - 1), "size_t": (0, 2**32 - 1),
          "thorp_id": (0, 2**53 - 1), "int64_t": (1 - 2**53, 2**53 - 1)}


@dataclass
class Slot:
    """A parameter, a result or a field, and the way in which it crosses the border."""
    kind: str
    name: str
    type: Type
    nullable: bool = False
    of: str = ""  # for "length", "capacity" and "sizeof"


@dataclass
class Call:
    function: Function
    result: Slot
    slots: list[Slot]

    def having(self, kinds: set[str]) -> list[Slot]:
        return [slot for slot in self.slots if slot.kind in kinds]

    def slot(self, name: str) -> Slot:
        return next(slot for slot in self.slots if slot.name == name)

    @property
    def may_find_nothing(self) -> bool:
        """Its false result means that it wrote nothing."""
        return self.result.kind == "bool" and bool(self.having(RETURNED))

    @property
    def is_a_question(self) -> bool:
        """A refusal is its answer, and no error."""
        return self.function.name in {"thorp_action_claim", "thorp_world_preview"}

    @property
    def shows_result(self) -> bool:
        return self.result.kind not in {"void", "code"} and not self.having(RETURNED)


def short(name: str) -> str:
    return name.removeprefix("thorp_").removeprefix("THORP_")


def wrapped(text: str, lead: str) -> list[str]:
    return textwrap.wrap(text, 100, initial_indent=lead, subsequent_indent=lead)


def _plain_kind(type_: Type) -> str:
    """Of a value that is only read. Empty if it cannot cross."""
    if type_.count or type_.base in {"thorp_allocator", "thorp_tasks"}:
        return ""
    if type_.pointers == 0:
        return type_.kind if type_.kind in {"integer", "bool", "struct", "void"} else ""
    if type_.pointers > 1:
        return ""
    if type_.kind == "handle" or type_.base == "thorp_action_call":
        return "json" if type_.base == "thorp_json" else "handle"
    readable = {"char": "text", "void": "blob", "uint8_t": "blob"}.get(type_.base, "in_struct")
    return readable if type_.const and (readable != "in_struct" or type_.kind == "struct") else ""


def _out_kind(value: Value) -> str:
    if value.type.base == "thorp_bytes":
        return "out_json" if value.name in {"json", "schema"} else "out_bytes"
    return "out_" + value.type.kind if value.type.base != "int" else ""


def _slot(value: Value) -> Slot:
    kind = {
        "in": "null" if value.type.base == "thorp_allocator" else _plain_kind(value.type),
        "out": _out_kind(value),
        "in_out": "in_out_bytes" if value.type.base == "thorp_bytes" else "",
    }.get(value.role, value.role)
    return Slot(kind, value.name, value.type, value.nullable, value.of)


def _call(function: Function, with_callbacks: set[str]) -> Call | None:
    slots = [_slot(value) for value in function.parameters]
    given = function.result
    kind = "code" if given.type.base == "thorp_result" else _plain_kind(given.type)
    call = Call(function, Slot(kind, "result", given.type, given.nullable), slots)
    if kind == "blob":
        call.slot("size").kind = "result_length"
    crosses = all(slot.kind and slot.type.base not in with_callbacks for slot in slots)
    counts = kind == "integer" or not call.having({"array"})
    is_plumbing = function.variadic or function.name.endswith(("_def_init", "_bytes_free"))
    return call if crosses and counts and kind not in {"", "handle"} and not is_plumbing else None


def calls(api: Api) -> list[Call]:
    """The functions that can be bound without code of their own."""
    with_callbacks = {s.name for s in api.structs if s.name.endswith("_def") and
                      any(f.name == "context" for f in s.fields)}
    found = [_call(f, with_callbacks) for f in api.functions if f.header not in LEFT_OUT]
    return [call for call in found if call]


def fields(struct: Struct) -> list[tuple[Field, Slot]]:
    """Those that cross. A def's "size" is a "sizeof", and the size of bytes a "length"."""
    found: list[tuple[Field, Slot]] = []
    for field in struct.fields:
        slot = Slot(_plain_kind(field.type), field.name, field.type, field.type.pointers > 0)
        if field.name == "size":
            slot.kind = "sizeof"
        elif found and field.name == found[-1][1].name + "_size":
            slot.kind, slot.of = "length", found[-1][1].name
        if slot.kind:
            found.append((field, slot))
    return found


def structs(api: Api, kinds: set[str]) -> list[Struct]:
    """Those that the calls pass in one of these ways, and those inside them, the inner ones first."""
    names = {slot.type.base for call in calls(api) for slot in call.having(kinds)}
    for struct in reversed(api.structs):
        if struct.name in names:
            names |= {slot.type.base for _, slot in fields(struct) if slot.kind == "struct"}
    return [struct for struct in api.structs if struct.name in names]


def given_structs(api: Api) -> list[Struct]:
    return structs(api, {"struct", "in_struct"})


def returned_structs(api: Api) -> list[Struct]:
    return structs(api, {"out_struct", "array"})
