"""Writes the raw layer of the npm package: the C API over thorp.wasm, and the typed commands."""
from __future__ import annotations

import json

import scripting
import thorp_api
from scripting import GIVEN, RANGES, RETURNED, Call, Slot, short, wrapped
from thorp_api import FLOORED, NOTICE, Api, Argument, Command, Struct, camel_case, pascal_case

LIB = thorp_api.ROOT / "web/lib"
# DataView's name for each integer in wasm32.
VIEWS = {"int32_t": "Int32", "uint32_t": "Uint32", "size_t": "Uint32", "int64_t": "BigInt64",
         "uint64_t": "BigUint64", "thorp_id": "BigUint64"}


def comment(doc: str, indent: str = "") -> list[str]:
    lines = wrapped(doc.replace("*/", "* /"), indent + " * ")
    if len(lines) == 1:
        return [f"{indent}/** {lines[0].removeprefix(indent + ' * ')} */"]
    return [indent + "/**", *lines, indent + " */"] if lines else []


def is_bigint(slot: Slot) -> bool:
    """Other integers of 64 bits stay below 2^53."""
    return slot.type.base == "uint64_t" or slot.name == "host_value"


def type_of(slot: Slot, is_given: bool) -> str:
    base = slot.type.base
    if base == "thorp_json" or slot.kind == "out_json":
        return "Document" if is_given else "Json"
    if slot.kind in {"handle", "out_handle"}:
        return f'Handle<"{short(base)}">'
    if base in {"thorp_bytes", "void", "uint8_t"}:
        return "Document" if is_given else "Uint8Array"
    if slot.type.kind == "integer":
        name = "number" if not is_bigint(slot) else "number | bigint" if is_given else "bigint"
    else:
        name = {"char": "string", "bool": "boolean"}.get(base, pascal_case(short(base)))
    if slot.kind == "in_struct":
        return f"Partial<{name}>"
    return name + "[]" * (slot.kind == "array" and base != "char")


def from_number(slot: Slot, value: str) -> str:
    return value if is_bigint(slot) or "Big" not in VIEWS[slot.type.base] else f"Number({value})"


def read(slot: Slot, at: str) -> str:
    if slot.type.kind == "struct":
        return f"read{pascal_case(short(slot.type.base))}(e, {at})"
    if slot.type.kind == "char":
        return f"e.text(e.view.getUint32({at}, true))"
    return from_number(slot, f"e.view.get{VIEWS[slot.type.base]}({at}, true)")


def checked(slot: Slot, value: str) -> str:
    """The argument for wasm, of what is neither a struct nor bytes."""
    base, name = slot.type.base, json.dumps(camel_case(slot.name))
    if slot.kind == "integer":
        if base == "uint64_t":
            return f"check.wide({value}, {name})"
        number = f"check.integer({value}, {name}, {RANGES[base][0]}, {RANGES[base][1]})"
        return f"BigInt({number})" if "Big" in VIEWS[base] else number
    return {"handle": f'e.pointer({value}, "{short(base)}")', "bool": f"Number(check.bool({value}, {name}))",
            "text": f"e.lendText({value}, {name})", "json": f"e.lendJson({value}, {name})"}[slot.kind]


def interface(struct: Struct, is_given: bool) -> list[str]:
    doc = "" if struct.name in FLOORED else struct.doc
    lines = [*comment(doc), f"export interface {pascal_case(short(struct.name))} {{"]
    for field, slot in scripting.fields(struct):
        if slot.kind in GIVEN:
            kind = type_of(slot, is_given) + " | null" * (slot.nullable and not is_given)
            lines += [*comment(field.doc, "  "), f"  {camel_case(slot.name)}: {kind};"]
    return [*lines, *["  /** 0 is the surface. */", "  floor: number;"] * (struct.name in FLOORED), "}", ""]


def member_read(struct: Struct, slot: Slot, at: str) -> str:
    value = read(slot, at)
    if struct.name in FLOORED and slot.name == "y":
        return f"y: rowOf({value}), floor: floorOf({value})"
    return f"{camel_case(slot.name)}: {value}"


def reader(struct: Struct) -> list[str]:
    name = pascal_case(short(struct.name))
    return [f"function read{name}(e: Engine, at: Pointer): {name} {{", "  return {",
            *[f"    {member_read(struct, slot, 'at + ' + str(field.offset['wasm32']))},"
              for field, slot in scripting.fields(struct)], "  };", "}", ""]


def written(slot: Slot, at: str, size_at: str) -> str:
    value = "value." + camel_case(slot.name)
    if slot.kind == "struct":
        return f"write{pascal_case(short(slot.type.base))}(e, {value}, {at});"
    if slot.kind == "blob":
        size = f" e.set32({size_at}, size);" if size_at else ""
        return f"const [bytes{', size' * bool(size_at)}] = e.lend({value}); e.set32({at}, bytes);{size}"
    return f"e.set{64 if 'Big' in VIEWS.get(slot.type.base, '') else 32}({at}, {checked(slot, value)});"


def writer(struct: Struct, is_whole: bool) -> list[str]:
    """A member that is left out stays zero, unless the struct must be whole."""
    name, size = pascal_case(short(struct.name)), struct.size["wasm32"]
    places = {slot.of or slot.name: "" for _, slot in scripting.fields(struct)}
    places |= {slot.of: f"at + {field.offset['wasm32']}" for field, slot in scripting.fields(struct) if slot.of}
    body = []
    for field, slot in scripting.fields(struct):
        if slot.kind == "sizeof":
            body.append(f"e.set32(at, {size});")
        elif struct.name in FLOORED and slot.name == "y":
            body.append(f"e.set32(at + {field.offset['wasm32']}, folded(value.y, value.floor));")
        elif slot.kind in GIVEN:
            line = written(slot, f"at + {field.offset['wasm32']}", places[slot.name])
            body.append(line if is_whole else f"if (value.{camel_case(slot.name)} !== undefined) {{ {line} }}")
    kind = name if is_whole else f"Partial<{name}>"
    return [f"function write{name}(e: Engine, value: {kind}, at = e.borrow({size})): Pointer {{",
            f'  check.object(value, "a {short(struct.name)}");',
            *["  " + line for line in body], "  return at;", "}", ""]


def size_of(api: Api, slot: Slot) -> int:
    sizes = {struct.name: struct.size["wasm32"] for struct in api.structs}
    return sizes.get(slot.type.base, 1 if slot.type.base in {"char", "uint8_t"} else 8)


def passed(api: Api, call: Call, slot: Slot) -> list[str]:
    name = camel_case(slot.name)
    if slot.kind in {"length", "capacity"}:
        return ["room"] * (slot.kind == "capacity")
    if slot.kind in {"sizeof", "null"}:
        return [str(size_of(api, call.slot(slot.of)) if slot.of else 0)]
    if slot.kind not in GIVEN:
        return [name]
    if slot.kind == "blob":
        return [f"...e.lend({name})"]
    value = f"write{pascal_case(short(slot.type.base))}(e, {name})" if "struct" in slot.kind else checked(slot, name)
    return [f"{name} === null ? 0 : {value}" if slot.nullable else value]


def result_of(slot: Slot) -> str:
    """From `result`, as wasm gave it."""
    if slot.kind == "integer":
        unsigned = "BigInt.asUintN(64, BigInt(result))"
        return unsigned if is_bigint(slot) else "Number(result)" + " >>> 0" * (VIEWS[slot.type.base] == "Uint32")
    return {"bool": "result !== 0", "text": "e.text(Number(result))" + ' ?? ""' * (not slot.nullable),
            "json": "e.json(Number(result))",
            "blob": "result ? e.bytes(Number(result), e.view.getUint32(size, true)).slice() : null"}[slot.kind]


def output(slot: Slot) -> str:
    name = camel_case(slot.name)
    return {"out_handle": f'e.takeHandle({name}, "{short(slot.type.base)}")', "out_bytes": f"e.takeBytes({name})",
            "out_json": f"e.takeJson({name})"}.get(slot.kind) or read(slot, name)


def array_body(api: Api, call: Call, array: Slot, invocation: str) -> list[str]:
    name, size = camel_case(array.name), size_of(api, array)
    each = f"Array.from({{ length }}, (_, i) => {{ const each = at + i * {size}; return {read(array, 'each')}; }})" \
        if size > 1 else "e.bytes(at, length).slice()" if array.type.base == "uint8_t" else 'e.text(at) ?? ""'
    return [f'const [at{", length" * (array.type.base != "char")}] = '
            f'e.fill("{call.function.name}", {size}, ({name}, room) => {invocation});', f"return {each};"]


def body(api: Api, call: Call) -> list[str]:
    arguments = [json.dumps(call.function.name), *[text for slot in call.slots for text in passed(api, call, slot)]]
    invocation = f"e.call({', '.join(arguments)})"
    for array in call.having({"array"}):
        return array_body(api, call, array, invocation)
    lines = [f"const {camel_case(slot.name)} = e.borrow({size_of(api, slot)});"
             for slot in call.having(RETURNED | {"error", "result_length"})]
    lines.append(invocation + ";" if call.result.kind == "void" else f"const result = {invocation};")
    if call.is_a_question:
        lines.append("if (result === ERROR_REFUSED) { return readError(e, error).message; }")
    if call.result.kind == "code":
        lines.append("if (result !== OK) { throw readError(e, error); }")
    outputs = [result_of(call.result)] if call.shows_result else [output(slot) for slot in call.having(RETURNED)]
    outputs += ["null"] * call.is_a_question
    value = outputs[0] if len(outputs) == 1 else f"[{', '.join(outputs)}]"
    return lines + [f"return result ? {value} : null;" if call.may_find_nothing else f"return {value};"] * bool(outputs)


def method(api: Api, call: Call) -> list[str]:
    name, given = camel_case(short(call.function.name)), call.having(GIVEN)
    parameters = ", ".join(f"{camel_case(s.name)}: {type_of(s, True)}{' | null' * s.nullable}" for s in given)
    types = [type_of(slot, False) for slot in ([call.result] if call.shows_result else call.having(RETURNED))]
    types += ["string"] * call.is_a_question
    result = "void" if not types else types[0] if len(types) == 1 else f"[{', '.join(types)}]"
    result += " | null" * (result != "Json" and (call.may_find_nothing or call.result.nullable or call.is_a_question))
    if name.endswith("Destroy"):
        lines = [f"    this.e.destroy({camel_case(given[0].name)});"]
    else:
        lines = ["    const { e } = this;", f"    {'return ' * bool(types)}e.scope(() => {{",
                 *["      " + line for line in body(api, call)], "    });"]
    return [*comment(call.function.doc, "  "), f"  {name}({parameters}): {result} {{", *lines, "  }", ""]


def offset(api: Api, struct: str, field: str) -> int:
    return next(f.offset["wasm32"] for s in api.structs if s.name == struct for f in s.fields if f.name == field)


def layouts(api: Api) -> list[str]:
    sizes = {struct.name: struct.size["wasm32"] for struct in api.structs}
    return [f"// {NOTICE}", "",
            *[f"export const {short(c.name)} = {c.value};" for e in api.enums if e.header not in scripting.LEFT_OUT
              for c in e.constants], "",
            "/** @internal */",
            f"export const errorLayout = {{ size: {sizes['thorp_error']}, "
            f"message: {offset(api, 'thorp_error', 'message')} }};", "/** @internal */",
            f"export const bytesLayout = {{ size: {sizes['thorp_bytes']}, "
            f"length: {offset(api, 'thorp_bytes', 'size')} }};"]


def raw(api: Api) -> list[str]:
    returned = scripting.returned_structs(api)
    whole = scripting.structs(api, {"struct"})
    given = scripting.given_structs(api)
    return [
        f"// {NOTICE}", 'import * as check from "../check.js";',
        'import { ERROR_REFUSED, OK } from "./constants.js";',
        'import { type Engine, type Handle, type Pointer, readError } from "../engine.js";',
        'import { floorOf, folded, rowOf } from "../floors.js";',
        'import type { Document, Json } from "../types.js";', "",
        *[line for s in returned for line in interface(s, False) + reader(s)],
        *[line for s in given for line in interface(s, True) * (s not in returned) + writer(s, s in whole)],
        "/** The C API by its own names. What C writes through a pointer is returned. */",
        "export class Raw {", "  /** @internal */", "  constructor(private readonly e: Engine) {}", "",
        *[line for call in scripting.calls(api) for line in method(api, call)], "}"]


def argument_type(argument: Argument) -> str:
    one = {"integer": "number", "decimal": "number", "bool": "boolean", "cell": "Place", "rect": "Area",
           "entity": "Id | string", "host_value": "number | bigint | string",
           "word": " | ".join(json.dumps(word) for word in argument.words)}.get(argument.type, "string")
    listed = f"({one})" if "|" in one else one
    return {"one": one, "list": f"readonly {listed}[]", "map": f"Readonly<Record<string, {one}>>"}[argument.form]


def command_keys(command: Command) -> list[str]:
    lines = [line for a in command.arguments for line in
             [*comment(a.doc, "    "), f"    {camel_case(a.name)}{'?' * (not a.required)}: {argument_type(a)};"]]
    name = camel_case(command.name)
    return [f"  {name}: {{", *lines, "  };"] if lines else [f"  {name}: Record<string, never>;"]


def command_method(command: Command) -> list[str]:
    name = camel_case(command.name)
    default = " = {}" * (not any(a.required for a in command.arguments))
    return [*comment(command.doc, "  "), f'  {name}(keys: CommandKeys["{name}"]{default}): Id {{',
            f'    return this.give("{name}", keys);', "  }", ""]


def commands(api: Api) -> list[str]:
    places = {camel_case(c.name): [a.name for a in c.arguments if a.type in {"cell", "rect"}] for c in api.commands}
    return [
        f"// {NOTICE}", 'import type { Area, Id, Place } from "../types.js";', "",
        "export interface CommandKeys {", *[line for c in api.commands for line in command_keys(c)], "}", "",
        "/** @internal The keys that hold a cell or a rectangle. */",
        "export const PLACES: Record<keyof CommandKeys, string[]> = {",
        *[f"  {name}: {json.dumps(keys)}," for name, keys in places.items()], "};", "",
        "/** Each runs at once, and returns the entity that it made, or 0. A refusal is thrown. */",
        "export abstract class Commands {",
        "  protected abstract give<Name extends keyof CommandKeys>(name: Name, keys: CommandKeys[Name]): Id;", "",
        *[line for c in api.commands for line in command_method(c)], "}"]


def main() -> None:
    api = thorp_api.load({"thorp", "thorp_steward"})
    for name, lines in {"raw.ts": raw(api), "constants.ts": layouts(api), "commands.ts": commands(api)}.items():
        thorp_api.write(LIB / "generated" / name, "\n".join(lines) + "\n")


main()
