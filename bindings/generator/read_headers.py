"""Reads the public headers with libclang. What C cannot say follows from their conventions."""
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from clang import cindex
from thorp_api import ROOT, Api, Constant, Enum, Field, Function, Struct, Type, Value

Cursor = Any
Kind = cindex.CursorKind
TARGETS = {"native": "x86_64-linux-gnu", "wasm32": "wasm32"}
# The mod manager stays out, so that no package of a binding needs libcurl and libarchive.
HEADERS = sorted(header for header in (ROOT / "include/thorp").glob("*.h") if header.name != "mods.h")
# Pointers that are both read and written, which no convention tells from outputs.
IN_OUT = {"thorp_bytes_free.bytes", "thorp_json_take.answer", "thorp_save_compress.save",
          "thorp_save_decompress.save", "thorp_world_terrain_changes.known", "thorp_inspector_serve.inspector"}
# Those whose comments allow NULL in other words than mentions_null knows.
NULLABLE = {"thorp_world_labelled.label", "thorp_stock_content.program", "thorp_save_check_path.world",
            "thorp_file_same.a", "thorp_file_same.b", "thorp_session_give.sequence",
            "thorp_session_disconnected.message"}


def parse(target: str) -> list[Cursor]:
    resources = subprocess.check_output(["clang", "-print-resource-dir"], text=True).strip()
    unit = cindex.Index.create().parse(
        "all.c", ["-target", target, "-ffreestanding", "-nostdinc", "-fparse-all-comments",
                  f"-isystem{resources}/include", f"-I{ROOT / 'include'}"],
        [("all.c", "".join(f'#include "thorp/{header.name}"\n' for header in HEADERS))])
    if problems := [str(d) for d in unit.diagnostics if d.severity >= cindex.Diagnostic.Error]:
        sys.exit("\n".join(problems))
    return [c for c in unit.cursor.get_children() if c.location.file and Path(c.location.file.name) in HEADERS]


def doc_of(cursor: Cursor) -> str:
    """Its own comment. clang would also give a member the one that trails the line before."""
    comment = cursor.raw_comment or ""
    lines = Path(cursor.location.file.name).read_text("utf-8").splitlines()
    before = lines[cursor.extent.start.line - 2]
    if comment and before.endswith(comment) and not before.lstrip().startswith("//"):
        return ""
    return " ".join(comment.replace("// ", " ").split())


def header_of(cursor: Cursor) -> str:
    return Path(cursor.location.file.name).name


def is_callback(c_type: Any) -> bool:
    return bool(c_type.get_canonical().get_pointee().kind == cindex.TypeKind.FUNCTIONPROTO)


def kind_of(base: Any) -> str:
    plain = base.get_canonical()
    if is_callback(base):
        return "callback"
    if plain.kind == cindex.TypeKind.RECORD:
        return "struct" if plain.get_size() > 0 else "handle"
    return {"VOID": "void", "BOOL": "bool", "CHAR_S": "char"}.get(plain.kind.name, "integer")


def mentions_null(name: str, doc: str) -> bool:
    return bool(re.search(rf"`{name}`(, unless (it is )?NULL| (may be|is) NULL)|NULL `{name}`", doc))


def annotate_pointer(function: Function, value: Value, following: list[Value]) -> None:
    t = value.type
    path = f"{function.name}.{value.name}"
    value.nullable = (value.name in ("error", "allocator", "context", "made") or t.base == "thorp_json" and t.const
                      or path in NULLABLE or mentions_null(value.name, function.doc))
    if t.base == "thorp_error":
        value.role = "error"
    elif path in IN_OUT:
        value.role = "in_out"
    elif t.pointers == 2:
        value.role, value.freed_by = "out", f"{t.base}_destroy" if t.kind == "handle" else ""
    elif following and following[0].name == "capacity" and not t.const:
        value.role, value.nullable = "array", True
        following[0].role, following[0].of = "capacity", value.name
    elif not t.const and t.kind not in ("handle", "void"):
        value.role, value.freed_by = "out", "thorp_bytes_free" if t.base == "thorp_bytes" else ""
    annotate_size(value, [v for v in following if v.role != "capacity"])


def annotate_size(pointer: Value, following: list[Value]) -> None:
    if following and following[0].name.endswith("size") and following[0].type.c == "size_t":
        following[0].role = "sizeof" if pointer.type.kind == "struct" else "length"
        following[0].of = pointer.name


class Reader:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.layouts = {target: {c.spelling: c.type for c in parse(triple) if c.kind == Kind.STRUCT_DECL}
                        for target, triple in TARGETS.items()}

    def type_of(self, c_type: Any) -> Type:
        base, pointers, count = c_type, 0, 0
        if base.kind == cindex.TypeKind.CONSTANTARRAY:
            base, count = base.element_type, base.element_count
        while base.kind == cindex.TypeKind.POINTER:
            base, pointers = base.get_pointee(), pointers + 1
        name = base.spelling.removeprefix("const ").replace("_Bool", "bool")
        return Type(c_type.spelling.replace("_Bool", "bool"), name, kind_of(base), pointers,
                    c_type.spelling.startswith("const "), count)

    def member_type(self, owner: str, cursor: Cursor) -> Type:
        """A callback that has no typedef is listed under the names of its owner and itself."""
        if cursor.type.kind != cindex.TypeKind.POINTER or not is_callback(cursor.type):
            return self.type_of(cursor.type)
        name = f"{owner}_{cursor.spelling}"
        self.api.callbacks.append(self.function(name, cursor, cursor.type.get_pointee()))
        return Type(cursor.type.spelling.replace("_Bool", "bool"), name, "callback")

    def function(self, name: str, cursor: Cursor, prototype: Any) -> Function:
        result = self.type_of(prototype.get_result())
        parameters = [Value(p.spelling, self.member_type(name, p))
                      for p in cursor.get_children() if p.kind == Kind.PARM_DECL]
        made = Function(name, header_of(cursor), doc_of(cursor),
                        Value("", result, "out", nullable=result.pointers > 0 and name != "thorp_version"),
                        parameters, prototype.get_canonical().is_function_variadic())
        for n, value in enumerate(parameters):
            if value.type.count:
                value.type.pointers, value.type.count = 1, 0
            if value.type.pointers:
                annotate_pointer(made, value, parameters[n + 1:])
        return made

    def struct(self, cursor: Cursor) -> Struct:
        name = cursor.spelling
        layouts = {target: structs[name] for target, structs in self.layouts.items()}
        fields = [Field(f.spelling, self.member_type(name, f), doc_of(f),
                        {target: layout.get_offset(f.spelling) // 8 for target, layout in layouts.items()})
                  for f in cursor.type.get_fields()]
        return Struct(name, header_of(cursor), doc_of(cursor),
                      {target: layout.get_size() for target, layout in layouts.items()}, fields)

    def typedef(self, cursor: Cursor) -> None:
        meant = cursor.underlying_typedef_type
        kind = kind_of(meant)
        if kind == "callback":
            self.api.callbacks.append(self.function(cursor.spelling, cursor, meant.get_pointee()))
        elif kind == "handle":
            self.api.handles.append(cursor.spelling)
        elif kind == "integer":
            self.api.aliases[cursor.spelling] = meant.spelling


def read(api: Api) -> None:
    for header in HEADERS:
        library = re.search(r"Link with\s+(?:// )?lib(\w+)", header.read_text("utf-8"))
        api.libraries[header.name] = library[1] if library else "thorp"
    reader = Reader(api)
    for cursor in parse(TARGETS["native"]):
        if cursor.kind == Kind.FUNCTION_DECL:
            api.functions.append(reader.function(cursor.spelling, cursor, cursor.type))
        elif cursor.kind == Kind.STRUCT_DECL and cursor.is_definition():
            api.structs.append(reader.struct(cursor))
        elif cursor.kind == Kind.TYPEDEF_DECL:
            reader.typedef(cursor)
        elif cursor.kind == Kind.ENUM_DECL:
            constants = [Constant(c.spelling, c.enum_value, doc_of(c)) for c in cursor.get_children()]
            api.enums.append(Enum(cursor.spelling, header_of(cursor), doc_of(cursor), constants))
