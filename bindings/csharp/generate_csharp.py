"""Writes Thorp/Generated from bindings/api.json: the raw layer, the records and the typed commands."""
import html
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

import thorp_api
from thorp_api import FLOORED, Argument, Command, Enum, Field, Function, Struct, Type, camel_case, pascal_case

API = thorp_api.load({"thorp", "thorp_files", "thorp_steward", "thorp_inspector"})  # what thorp_native holds
# A variadic call cannot be made from C#, and a descriptor belongs to one C runtime.
UNBOUND = {"thorp_error_set", "thorp_file_create"}
# C's bool is a byte here, so that every call and struct is blittable.
PLAIN = {"void": "void", "bool": "byte", "char": "byte", "int": "int", "uint8_t": "byte", "int32_t": "int",
         "uint32_t": "uint", "int64_t": "long", "uint64_t": "ulong", "size_t": "nuint", "thorp_id": "Id",
         "thorp_result": "ResultCode"}
# The structs that users see. Their names avoid those of UnityEngine and Godot.
RECORDS = {"thorp_cell": ("Cell", "A square of the map. X grows eastward and Y southward."),
           "thorp_rect": ("Area", "A rectangle of cells."),
           "thorp_town": ("Town", "The size of the map, the date and the population."),
           "thorp_entity": ("Entity", "A copy of an entity's facts. Members that do not apply to its kind are 0."),
           "thorp_pose": ("CreaturePose", "What it takes to draw a creature."),
           "thorp_holding": ("Holding", "One item of an inventory."),
           "thorp_job": ("Job", "A copy of a job's facts."),
           "thorp_claim": ("Claim", "What is promised to a creature's running goal, and ends with it."),
           "thorp_structure": ("Structure", "A floor, wall, door or piece of furniture in one cell."),
           "thorp_interior": ("Room", "A space that walls, doors and rock enclose."),
           "thorp_zone_cell": ("ZoneCell", "One cell of a zone."),
           "thorp_lot": ("Lot", "Units of one item that are alike.")}
CONSTRUCTED = {"thorp_claim"}
ENUMS = {"thorp_result_code": ("ResultCode", "THORP_ERROR_"), "thorp_entity_kind": ("EntityKind", ""),
         "thorp_direction": ("Direction", ""), "thorp_building_state": ("BuildingState", ""),
         "thorp_event_code": ("EventCode", "THORP_EVENT_"), "thorp_claim_type": ("ClaimType", "THORP_CLAIM_"),
         "thorp_layer": ("Layer", "THORP_LAYER_"), "thorp_zone_purpose": ("ZonePurpose", "")}
FIELD_ENUMS = {"facing": "Direction", "thorp_entity.state": "BuildingState", "thorp_claim.type": "ClaimType",
               "thorp_event.code": "EventCode", "thorp_structure.layer": "Layer",
               "thorp_structure.state": "BuildingState", "thorp_zone_cell.purpose": "ZonePurpose"}
FLAGS = {"paused", "female", "prioritised", "regrowing", "steered", "indoors", "drafted", "downed", "hostile"}
KEYWORDS = {"out", "in", "params", "string", "object", "event", "base", "lock", "fixed", "ref", "checked"}
ARGUMENTS = {"integer": "int", "decimal": "double", "bool": "bool", "text": "string", "name": "string",
             "cell": "Cell", "rect": "Area", "entity": "Target", "host_value": "long"}


def safe(name: str) -> str:
    return f"@{name}" if name in KEYWORDS else name


def markup(doc: str) -> str:
    return re.sub(r"`(.*?)`", r"<c>\1</c>", html.escape(doc, quote=False))


def summary(doc: str, indent: int = 1) -> Iterator[str]:
    for line in textwrap.wrap(f"<summary>{markup(doc)}</summary>", 104) if doc else ():
        yield f"{'    ' * indent}/// {line}"


def type_name(t: Type) -> str:
    if t.kind == "callback":
        return "IntPtr"
    return (PLAIN.get(t.base) or RECORDS.get(t.base, (t.base,))[0]) + "*" * t.pointers


def signature(function: Function) -> str:
    parameters = ", ".join(f"{type_name(p.type)} {safe(p.name)}" for p in function.parameters)
    return f"{type_name(function.result.type)} {function.name}({parameters});"


def field_type(struct: Struct, field: Field) -> str:
    return FIELD_ENUMS.get(f"{struct.name}.{field.name}") or FIELD_ENUMS.get(field.name) or type_name(field.type)


def raw_struct(struct: Struct) -> Iterator[str]:
    yield from summary(struct.doc, 0)
    yield from (f"public unsafe struct {struct.name}", "{")
    for field in struct.fields:
        yield from summary(field.doc)
        kind, name = field_type(struct, field), safe(field.name)
        count = field.type.count
        yield f"    public fixed {kind} {name}[{count}];" if count else f"    public {kind} {name};"
    yield from ("}", "")


def raw_layer() -> Iterator[str]:
    used = {p.type.base for f in API.functions for p in f.parameters}
    yield from (f"public struct {handle} {{ }}\n" for handle in API.handles if handle in used)
    for struct in API.structs:
        yield from raw_struct(struct) if struct.name not in RECORDS else ()
    for callback in API.callbacks:
        yield from summary(callback.doc, 0)
        yield "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]"
        yield f"public unsafe delegate {signature(callback)}\n"
    yield from summary("The C API as it stands, with none of the checks that the classes of Thorp make.", 0)
    yield from ("public static unsafe class Native", "{", '    public const string Library = "thorp_native";', "")
    for constant in (c for enum in API.enums if enum.name not in ENUMS for c in enum.constants):
        yield from summary(constant.doc)
        yield f"    public const int {constant.name} = {constant.value};"
    for function in (f for f in API.functions if f.name not in UNBOUND):
        yield from ("", *summary(function.doc))
        yield "    [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]"
        yield f"    public static extern {signature(function)}"
    yield "}"


def record_field(struct: Struct, field: Field) -> Iterator[str]:
    name = pascal_case(field.name)
    if field.type.pointers:  # it could outlive what it points to
        yield f"    internal readonly IntPtr {name}Text;"
    elif struct.name in FLOORED and field.name == "y":
        yield "    private readonly int folded;"
        yield "    public int Y => Floors.Row(folded);"
        yield from summary("Counted down from the surface, which is 0.")
        yield "    public int Floor => Floors.Floor(folded);"
    elif field.name in FLAGS:
        yield f"    private readonly int {field.name};"
        yield from summary(re.sub("^nonzero", "True", field.doc, flags=re.I))
        yield f"    public bool {name} => {field.name} != 0;"
    else:
        yield from summary(field.doc)
        yield f"    public readonly {field_type(struct, field)} {name};"


def record(struct: Struct) -> Iterator[str]:
    name, doc = RECORDS[struct.name]
    yield from summary(doc, 0)
    yield from ("[StructLayout(LayoutKind.Sequential)]", f"public readonly partial struct {name}", "{")
    for field in struct.fields:
        yield from record_field(struct, field)
    if struct.name in CONSTRUCTED:
        parameters = ", ".join(f"{field_type(struct, f)} {camel_case(f.name)}" for f in struct.fields)
        yield from ("", f"    public {name}({parameters})", "    {")
        yield from (f"        {pascal_case(f.name)} = {camel_case(f.name)};" for f in struct.fields)
        yield "    }"
    yield from ("}", "")


def enumeration(enum: Enum) -> Iterator[str]:
    name, prefix = ENUMS[enum.name]
    meanings = {f"THORP_EVENT_{event.name.upper()}": event.doc for event in API.events}
    yield from (f"public enum {name}", "{")
    for constant in enum.constants:
        yield from summary(meanings.get(constant.name, constant.doc))
        yield f"    {pascal_case(constant.name.removeprefix(prefix).removeprefix('THORP_'))} = {constant.value},"
    yield from ("}", "")


def records() -> Iterator[str]:
    for enum in API.enums:
        yield from enumeration(enum) if enum.name in ENUMS else ()
    for struct in API.structs:
        yield from record(struct) if struct.name in RECORDS else ()
    yield from ("public sealed partial class Rules", "{")
    quoted = ", ".join(f'"{section}"' for section in API.sections)
    yield "    private static readonly string[] SectionNames =\n    {"
    yield from (*textwrap.wrap(quoted, 110, initial_indent=" " * 8, subsequent_indent=" " * 8), "    };", "")
    named = {argument.section for command in API.commands for argument in command.arguments}
    for section in sorted(named - {""} | {"animations", "causes", "facilities", "room_roles"}):
        yield f'    public Section {pascal_case(section)} => Section("{section}");'
    yield "}"


def word_enum(command: Command, argument: Argument) -> str:
    return pascal_case(f"{command.name}_{argument.name}")


def parameter(command: Command, argument: Argument) -> str:
    kind = word_enum(command, argument) if argument.type == "word" else ARGUMENTS[argument.type]
    name = safe(camel_case(argument.name))
    if argument.form != "one":
        kind = f"ReadOnlySpan<{kind}>" if argument.form == "list" else f"ReadOnlySpan<(string Name, {kind} Value)>"
    elif not argument.required and kind != "Target":
        return f"{kind}? {name} = null"
    return f"{kind} {name}" if argument.required else f"{kind} {name} = default"


def put(command: Command, argument: Argument) -> str:
    key, name = f'"{argument.name}"', safe(camel_case(argument.name))

    def spelt(value: str) -> str:
        return f"{word_enum(command, argument)}Words[(int){value}]" if argument.type == "word" else value

    if argument.form == "one":
        if argument.required or argument.type == "entity":
            return f"writer.Put({key}, {spelt(name)});"
        value = name if ARGUMENTS.get(argument.type) == "string" else f"{name}.Value"
        return f"if ({name} != null) writer.Put({key}, {spelt(value)});"
    opening, each = (("OpenList", f"null, {spelt('each')}") if argument.form == "list"
                     else ("OpenMap", "each.Name, each.Value"))
    return (f"if (!{name}.IsEmpty)\n        {{\n            writer.{opening}({key});\n"
            f"            foreach (var each in {name}) writer.Put({each});\n            writer.Close();\n        }}")


def method(command: Command) -> Iterator[str]:
    arguments = [argument for argument in command.arguments if argument.name != "floor"]  # an Area has its own
    yield from summary(command.doc)
    for argument in arguments:
        names = f"From \"{argument.section}\". " if argument.section else ""
        if text := markup(names + argument.doc).strip():
            yield f'    /// <param name="{camel_case(argument.name)}">{text}</param>'
    parameters = ",".join(f"\n        {parameter(command, argument)}" for argument in arguments)
    yield from (f"    public TResult {pascal_case(command.name)}({parameters})", "    {")
    yield f'        using var writer = Begin("{command.name}");'
    yield from (f"        {put(command, argument)}" for argument in arguments)
    yield from ("        return End(writer);", "    }", "")


def commands() -> Iterator[str]:
    worded = [(word_enum(c, a), a.words) for c in API.commands for a in c.arguments if a.type == "word"]
    for name, words in worded:
        if name not in (own for own, _ in ENUMS.values()):  # the header has it, in the same order
            yield f"public enum {name} {{ {', '.join(map(pascal_case, words))} }}\n"
    yield from ("public abstract partial class Commands<TResult>", "{")
    for command in API.commands:
        yield from method(command)
    for name, words in worded:
        quoted = ", ".join(f'"{word}"' for word in words)
        yield f"    private static readonly string[] {name}Words = {{ {quoted} }};"
    yield "}"


def layouts() -> Iterator[str]:
    yield from ("internal static unsafe class Layouts", "{")
    yield "    public static readonly (string Name, int InC, int InCSharp)[] Sizes =\n    {"
    for struct in API.structs:
        name = RECORDS[struct.name][0] if struct.name in RECORDS else f"Raw.{struct.name}"
        yield f'        ("{struct.name}", {struct.size["native"]}, sizeof({name})),'
    yield from ("    };", "}")


def write(path: str, namespace: str, lines: Iterator[str]) -> None:
    body = textwrap.indent("\n".join(lines).rstrip(), "    ")
    thorp_api.write(Path(__file__).resolve().parent / path,
                    f"// <auto-generated>{thorp_api.NOTICE}</auto-generated>\n#nullable enable\n"
                    "#pragma warning disable CS1573, CS1591, CS0649\n"
                    f"using System;\nusing System.Runtime.InteropServices;\n\nnamespace {namespace}\n{{\n{body}\n}}\n")


if __name__ == "__main__":
    write("Thorp/Generated/Native.cs", "Thorp.Raw", raw_layer())
    write("Thorp/Generated/Records.cs", "Thorp", records())
    write("Thorp/Generated/Commands.cs", "Thorp", commands())
    write("tests/Layouts.cs", "Thorp.Tests", layouts())
