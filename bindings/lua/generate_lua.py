"""Writes the raw layer of the Lua module: its C functions, their annotations, and the commands."""
from __future__ import annotations

from pathlib import Path

import scripting
import thorp_api
from lua_annotations import command_keys
from scripting import GIVEN, RANGES, RETURNED, Call, Slot, short, wrapped
from thorp_api import FLOORED, NOTICE, Api, Command, Struct

HERE = Path(__file__).parent
# A cell or a rectangle may also be a list, such as {4, 7}.
PLACES = {"thorp_cell": "thorp.Place", "thorp_rect": "thorp.Area"}


def taken(slot: Slot, source: str) -> str:
    """The C expression that reads `source`, which is a `given`."""
    base = slot.type.base
    if slot.kind == "integer":
        if base == "uint64_t":
            return f"take_wide({source})"
        return f"({base})take_integer({source}, {RANGES[base][0]}LL, {RANGES[base][1]}LL)"
    if slot.kind == "handle":
        return f'take_handle({source}, "{base}")'
    if slot.kind in {"struct", "in_struct"}:
        return f"take_{short(base)}({source})"
    return f"take_{slot.kind}({source})"


def pushed(slot: Slot, value: str) -> str:
    kind = slot.type.kind
    if kind == "struct":
        return f"push_{short(slot.type.base)}(L, &{value});"
    if kind == "integer":
        return f"push_wide(L, {value});" if slot.type.base == "uint64_t" else f"push_integer(L, (int64_t){value});"
    return {"bool": "lua_pushboolean", "char": "lua_pushstring", "handle": "push_json"}[kind] + f"(L, {value});"


def struct_pusher(struct: Struct) -> list[str]:
    fields = [slot for _, slot in scripting.fields(struct)]
    is_floored = struct.name in FLOORED
    return [f"{'' if struct.name == 'thorp_pose' else 'static '}"
            f"void push_{short(struct.name)}(lua_State *L, const {struct.name} *value)", "{",
            f"    lua_createtable(L, 0, {len(fields) + is_floored});",
            *["    set_row_and_floor(L, value->y);" if is_floored and f.name == "y" else
              f'    {pushed(f, "value->" + f.name)} lua_setfield(L, -2, "{f.name}");' for f in fields], "}", ""]


def struct_taker(struct: Struct) -> list[str]:
    body = []
    for place, (_, slot) in enumerate(scripting.fields(struct), 1):
        source = f'take_field(table, "{slot.name}", {place if struct.name in PLACES else 0})'
        if slot.kind == "sizeof":
            body.append("out.size = sizeof out;")
        elif slot.kind == "length":
            body.append(f"out.{slot.name} = out.{slot.of} ? length_of(field) : 0;")
        elif struct.name in FLOORED and slot.name == "y":
            body.append(f"out.y = take_row_and_floor(table, {len(struct.fields) + 1});")
        elif struct.name in PLACES:
            body.append(f"out.{slot.name} = {taken(slot, source)};")
        else:
            body += [f"field = {source};", f"if (is_given(field)) {{ out.{slot.name} = {taken(slot, 'field')}; }}"]
    head = [f"{struct.name} out = {{0}};"] + ["given field;"] * (struct.name not in PLACES)
    return [f"static {struct.name} take_{short(struct.name)}(given table)", "{",
            *["    " + line for line in head + body], "    return out;", "}", ""]


def declared(slot: Slot, source: str) -> list[str]:
    name, base = slot.name, slot.type.base
    if slot.kind == "in_struct":
        value = f"is_given({source}) ? {taken(slot, source)} : ({base}){{0}}" if slot.nullable else taken(slot, source)
        return [f"{base} {name} = {value};"]
    if slot.kind in {"json", "in_out_bytes"}:
        return [f"{slot.type.c if slot.kind == 'json' else base + ' '}{name} = take_{slot.kind}({source});"]
    if slot.kind in GIVEN:
        value = f"is_given({source}) ? {taken(slot, source)} : NULL" if slot.nullable else taken(slot, source)
        return [f"{slot.type.c} {name} = {value};"]
    if slot.kind == "out_handle":
        return [f'box *{name}_box = push_box(L, "{base}", NULL);', f"{base} *{name} = NULL;"]
    if slot.kind == "array":
        return [f"{base} *{name} = NULL;"]
    return [f"{base} {name} = {{0}};"] if slot.kind in RETURNED | {"result_length", "error"} else []


def passed(call: Call, slot: Slot, sources: dict[str, str]) -> str:
    if slot.kind == "in_struct" and slot.nullable:
        return f"is_given({sources[slot.name]}) ? &{slot.name} : NULL"
    if slot.kind in {"in_struct", "error", "result_length"} | RETURNED - {"array"}:
        return "&" + slot.name
    if slot.kind == "sizeof":
        return f"sizeof({call.slot(slot.of).type.base})"
    if slot.kind == "length":
        return f"length_of({sources[slot.of]})"
    return "NULL" if slot.kind == "null" else "room" if slot.kind == "capacity" else slot.name


def returned(slot: Slot) -> list[str]:
    if slot.kind == "array" and slot.type.base in {"char", "uint8_t"}:
        return [f"lua_pushlstring(L, (const char *){slot.name}, result);"]
    if slot.kind == "array":
        item = pushed(slot, slot.name + "[i]")
        return ["lua_createtable(L, result, 0);",
                f"for (int32_t i = 0; i < result; i++) {{ {item} lua_rawseti(L, -2, i + 1); }}"]
    if slot.kind == "out_handle":
        return [f"lua_pushvalue(L, {slot.name}_box->index);"]
    if slot.type.base == "thorp_bytes":
        return [f"{'push_answer' if slot.kind == 'out_json' else 'push_bytes'}(L, &{slot.name});"]
    return [pushed(slot, slot.name)]


def invocation(call: Call, sources: dict[str, str]) -> list[str]:
    text = f"{call.function.name}({', '.join(passed(call, slot, sources) for slot in call.slots)});"
    kind = call.result.type.c
    for array in call.having({"array"}):
        return ["frame f;", f"{kind} result = FIRST_ROOM, room = 0;", "while (result >= room) {",
                "    room = result + 1;",
                f"    {array.name} = lua_newuserdata(L, (size_t)room * sizeof *{array.name});",
                "    frame_enter(&f, L);", f"    result = {text}", "    frame_leave(&f);",
                "    (void)frame_finish(&f, NULL, 0);", "}"]
    return ["frame f;", "frame_enter(&f, L);", text if kind == "void" else f"{kind} result = {text}",
            "frame_leave(&f);"]


def ending(call: Call) -> list[str]:
    lines = []
    for slot in call.having({"out_handle"}):
        lines += [f"{slot.name}_box->pointer = {slot.name};",
                  f"if (f.failure) {{ {slot.type.base}_destroy({slot.name}); {slot.name}_box->pointer = NULL; }}"]
    if call.shows_result:
        lines.append("push_blob(L, result, size);" if call.result.kind == "blob" else pushed(call.result, "result"))
    lines += [line for slot in call.having(RETURNED) for line in returned(slot)]
    lines += ["if (!result) { lua_pushnil(L); }"] * call.may_find_nothing
    count = len(call.having(RETURNED)) + call.shows_result
    if call.is_a_question:
        lines.append("if (result == THORP_ERROR_REFUSED) { lua_pushstring(L, error.message); "
                     "return frame_finish(&f, NULL, 1); }")
    failure = "result ? error.message : NULL" if call.result.kind == "code" else "NULL"
    return [*lines, f"return frame_finish(&f, {failure}, {count});"]


def wrapper(call: Call) -> list[str]:
    name = short(call.function.name)
    given = call.having(GIVEN)
    sources = {slot.name: f'(given){{L, {i}, "{slot.name}"}}' for i, slot in enumerate(given, 1)}
    if name.endswith("_destroy"):
        body = [f'{call.function.name}(empty_box(L, "{given[0].type.base}"));', "return 0;"]
    else:
        body = [f"lua_settop(L, {len(given)});",
                *[line for slot in call.slots for line in declared(slot, sources.get(slot.name, ""))],
                *invocation(call, sources), *ending(call)]
    return [f"static int raw_{name}(lua_State *L)", "{", *["    " + line for line in body], "}", ""]


def pose_declaration(api: Api) -> str:
    """The struct for LuaJIT's FFI, without names that could clash with a game's."""
    def spelt(name: str) -> str:
        if name == "thorp_cell":  # creatures are never off the map, so the halves of y are the row and the floor
            return "struct { int32_t x; int16_t y; int16_t floor; }"
        found = [struct for struct in api.structs if struct.name == name]
        if not found:
            return api.aliases.get(name, name)
        return "struct { " + "".join(f"{spelt(f.type.base)} {f.name}; " for f in found[0].fields) + "}"
    return spelt("thorp_pose")


def c_source(api: Api) -> list[str]:
    calls = scripting.calls(api)
    constants = [c.name for e in api.enums if e.header not in scripting.LEFT_OUT for c in e.constants]
    return [
        f"// {NOTICE}", "// clang-format off", '#include "raw.h"', "",
        *[f'#include "thorp/{header}"' for header in sorted({call.function.header for call in calls})], "",
        "enum { FIRST_ROOM = 63 };", "",
        f'const char pose_declaration[] = "{pose_declaration(api)}";', "",
        *[line for struct in scripting.returned_structs(api) for line in struct_pusher(struct)],
        *[line for struct in scripting.given_structs(api) for line in struct_taker(struct)],
        *[line for call in calls for line in wrapper(call)],
        "const luaL_Reg generated_functions[] = {",
        *[f'    {{"{short(c.function.name)}", raw_{short(c.function.name)}}},' for c in calls], "    {0},", "};", "",
        "const constant generated_constants[] = {",
        *[f'    {{"{short(name)}", {name}}},' for name in constants], "    {0},", "};"]


def annotated(slot: Slot, is_given: bool) -> str:
    base = slot.type.base
    if base == "thorp_json" or slot.kind == "out_json":
        name = "string" if is_given else "any"
    elif base in {"thorp_bytes", "char", "void", "uint8_t"}:
        name = "string"
    elif slot.type.kind == "integer":
        name = "integer" if base != "uint64_t" else "integer|string" if is_given else "string"
    elif base == "bool":
        name = "boolean"
    else:
        name = PLACES[base] if is_given and base in PLACES else f"thorp.raw.{short(base)}"
    return name + "[]" * (slot.kind == "array" and name != "string")


def struct_class(struct: Struct, is_given: bool) -> list[str]:
    is_floored = struct.name in FLOORED
    return [*wrapped("" if is_floored else struct.doc, "---"), f"---@class thorp.raw.{short(struct.name)}",
            *[f"---@field {slot.name}{'?' * (is_given or slot.nullable)} {annotated(slot, is_given)}"
              for _, slot in scripting.fields(struct) if slot.kind in GIVEN],
            *["---@field floor? integer 0 is the surface"] * is_floored, ""]


def function_stub(call: Call) -> list[str]:
    given = call.having(GIVEN)
    results = [call.result] if call.shows_result else call.having(RETURNED)
    absent = "?" * (call.may_find_nothing or call.result.nullable)
    return [*wrapped(call.function.doc, "---"),
            *[f"---@param {slot.name}{'?' * slot.nullable} {annotated(slot, True)}" for slot in given],
            *[f"---@return {annotated(slot, False)}{absent}" for slot in results],
            *["---@return string? refusal"] * call.is_a_question,
            f"function raw.{short(call.function.name)}({', '.join(slot.name for slot in given)}) end", ""]


def definitions(api: Api) -> list[str]:
    calls = scripting.calls(api)
    returned_structs = scripting.returned_structs(api)
    handles = sorted({slot.type.base for call in calls for slot in call.having({"handle"})})
    return [
        "---@meta thorp.raw", f"-- {NOTICE}", "", *[f"---@class thorp.raw.{short(name)}" for name in handles], "",
        *[line for s in returned_structs for line in struct_class(s, False)],
        *[line for s in scripting.given_structs(api) if s not in returned_structs for line in struct_class(s, True)],
        "---@class thorp.raw : thorp.raw.handwritten",
        *[f"---@field {short(c.name)} integer" for e in api.enums if e.header not in scripting.LEFT_OUT
          for c in e.constants],
        "local raw = {}", "", *[line for call in calls for line in function_stub(call)], "return raw"]


def command_method(command: Command) -> list[str]:
    keys = f"thorp.commands.{command.name}"
    places = ", ".join(f'"{a.name}"' for a in command.arguments if a.type in {"cell", "rect"})
    return [*command_keys(command, keys), "", *wrapped(command.doc, "---"),
            f"---@param keys{'?' * (not any(a.required for a in command.arguments))} {keys}",
            "---@return integer? made", f"function Commands:{command.name}(keys)",
            f'  return self:give("{command.name}", keys, {{{places}}})', "end", ""]


def commands(api: Api) -> list[str]:
    return [f"-- {NOTICE}", "", "---@class thorp.Commands",
            "---@field protected give fun(self, name: string, keys: table?, places: string[]): integer?",
            "local Commands = {}", "", *[line for c in api.commands for line in command_method(c)], "return Commands"]


def main() -> None:
    api = thorp_api.load({"thorp", "thorp_files", "thorp_steward"})
    for path, lines in {"src/generated.c": c_source(api), "annotations/raw.lua": definitions(api),
                        "thorp/commands.lua": commands(api)}.items():
        thorp_api.write(HERE / path, "\n".join(lines) + "\n")


main()
