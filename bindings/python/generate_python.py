"""Writes the raw layer of the Python package: thorp/raw.py for the C API, thorp/_commands.py for the commands."""
from __future__ import annotations

import keyword
import os.path
import textwrap

import thorp_api
from thorp_api import FLOORED, Api, Argument, Command, Enum, Field, Function, Struct, Type, pascal_case

PACKAGE = thorp_api.ROOT / "bindings/python/thorp"
LIBRARIES = {"thorp", "thorp_files", "thorp_steward", "thorp_inspector"}
WIDTH = 120
POINTER_SIZE = 8
HINTS = {"integer": "int", "host_value": "int", "decimal": "float", "bool": "bool", "text": "str", "name": "str",
         "cell": "CellLike", "rect": "RectLike", "entity": "Target"}


def short(name: str) -> str:
    return name[len("thorp_"):]


def identifier(name: str) -> str:
    return name + "_" if keyword.iskeyword(name) else name


def wrap(text: str, first: str, rest: str) -> list[str]:
    """Breaks at spaces, but not at those written as no-break spaces."""
    lines = textwrap.wrap(text, WIDTH, initial_indent=first, subsequent_indent=rest, break_long_words=False,
                          break_on_hyphens=False)
    return [line.replace("\xa0", " ") for line in lines]


def docstring(paragraphs: list[str], indent: str) -> list[str]:
    text = [line for each in paragraphs if each for line in wrap(each.replace("\\", "\\\\"), indent, indent)]
    return [indent + '"""', *text, indent + '"""'] if text else []


class RawWriter:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.sizes = {struct.name: struct.size["native"] for struct in api.structs}
        # NumPy knows no pointers, and a string that has expired must not be followed.
        self.records = {parameter.type.base for function in api.functions for parameter in function.parameters
                        if parameter.role == "array"}

    def base(self, type_: Type) -> str:
        if type_.kind in ("struct", "callback"):
            return pascal_case(short(type_.base))
        name = self.api.aliases.get(type_.base, type_.base)
        return "None" if type_.kind == "void" else "c.c_" + (name if name == "size_t" else name.removesuffix("_t"))

    def ctype(self, type_: Type) -> str:
        name, pointers = self.base(type_), type_.pointers
        if pointers and type_.kind in ("void", "char", "handle"):
            name, pointers = "c.c_char_p" if type_.kind == "char" and type_.const else "c.c_void_p", pointers - 1
        for _ in range(pointers):
            name = f"c.POINTER({name})"
        return f"{name}\xa0*\xa0{type_.count}" if type_.count else name

    def hint(self, type_: Type) -> str:
        if type_.is_text:
            return "bytes | None"
        if type_.kind == "char" and type_.count:
            return "bytes"
        if type_.pointers or type_.count or type_.kind == "callback":
            return "Any"
        return {"integer": "int", "bool": "bool"}.get(type_.kind, self.base(type_))

    def size(self, type_: Type) -> int:
        name = self.api.aliases.get(type_.base, type_.base)
        if type_.pointers or type_.kind == "callback" or name == "size_t":
            one = POINTER_SIZE
        else:
            one = self.sizes.get(name) or int("".join(filter(str.isdigit, name)) or "8") // 8
        return one * (type_.count or 1)

    def member(self, struct: Struct, field: Field) -> tuple[str, str, str]:
        """Its name, its ctypes type and its type hint."""
        if field.type.pointers and struct.name in self.records:
            return field.name + "_address", "c.c_size_t", "int"
        return identifier(field.name), self.ctype(field.type), self.hint(field.type)

    def declare(self, struct: Struct) -> list[str]:
        doc = "y and floor are the halves of C's y." if struct.name in FLOORED else struct.doc
        lines = ["", "", f"class {pascal_case(short(struct.name))}(Struct):", *docstring([doc], "    ")]
        for field in struct.fields:
            name, _, hint = self.member(struct, field)
            lines += [*wrap(field.doc, "    # ", "    # "), f"    {name}: {hint}"]
        return lines + ["    floor: int"] * (struct.name in FLOORED)

    def lay_out(self, struct: Struct) -> list[str]:
        """With the padding spelled out, which ctypes before Python 3.12 leaves out of a buffer's format."""
        members = []
        ends = [field.offset["native"] for field in struct.fields[1:]] + [struct.size["native"]]
        for field, end in zip(struct.fields, ends):
            name, ctype, _ = self.member(struct, field)
            if struct.name in FLOORED and name == "y":
                members += ['("y",\xa0c.c_int16)', '("floor",\xa0c.c_int16)']
            else:
                members.append(f'("{name}",\xa0{ctype})')
            if padding := end - field.offset["native"] - self.size(field.type):
                members.append(f'("_after_{name}",\xa0c.c_uint8\xa0*\xa0{padding})')
        return [f"{pascal_case(short(struct.name))}._fields_ = [", *wrap(", ".join(members) + "]", "    ", "    ")]

    def signature(self, function: Function) -> str:
        return ", ".join(self.ctype(value.type) for value in [function.result, *function.parameters])

    def callback(self, function: Function) -> list[str]:
        return [f"{pascal_case(short(function.name))} = c.CFUNCTYPE(",
                *wrap(self.signature(function) + ")", "    ", "    ")]

    def function(self, function: Function) -> list[str]:
        parameters = ", ".join(value.name for value in function.parameters)
        return ["", *wrap(f"({parameters}) {function.doc}", "# ", "# "),
                f"{short(function.name)}: Callable[..., {self.hint(function.result.type)}] = bind(",
                *wrap(f'"{function.name}", {self.signature(function)})', "    ", "    ")]

    def text(self) -> str:
        api = self.api
        lines = [f'"""The C API through ctypes, without the prefix and without checks.\n\n{thorp_api.NOTICE}\n"""',
                 "from __future__ import annotations", "", "import ctypes as c", "from collections.abc import Callable",
                 "from enum import IntEnum", "from typing import Any", "", "from ._library import Struct, bind", "",
                 f'VERSION = "{api.version}"']
        lines += [f"{short(constant.name)} = {constant.value}" for enum in api.enums for constant in enum.constants]
        lines += [line for enum in api.enums if enum.name for line in enumeration(enum)]
        lines += [line for struct in api.structs for line in self.declare(struct)] + ["", ""]
        lines += [line for callback in api.callbacks for line in self.callback(callback)] + [""]
        lines += [line for struct in api.structs for line in self.lay_out(struct)]
        lines += [line for function in api.functions if not function.variadic for line in self.function(function)]
        return "\n".join(lines) + "\n"


def enumeration(enum: Enum) -> list[str]:
    names = [constant.name for constant in enum.constants]
    start = os.path.commonprefix(names).rfind("_") + 1
    return ["", "", f"class {pascal_case(short(enum.name))}(IntEnum):", *docstring([enum.doc], "    "),
            *(f"    {constant.name[start:]} = {constant.value}" for constant in enum.constants)]


def parameter(argument: Argument) -> str:
    hint = HINTS.get(argument.type) or "Literal[" + ", ".join(f'"{word}"' for word in argument.words) + "]"
    hint = {"one": hint, "list": f"Iterable[{hint}]", "map": f"Mapping[str, {hint}]"}[argument.form]
    return f"{identifier(argument.name)}: {hint}" + ("" if argument.required else " | None = None")


def method(command: Command) -> list[str]:
    makes = any(argument.name == "id" for argument in command.arguments)
    required = [parameter(argument) for argument in command.arguments if argument.required]
    optional = [parameter(argument) for argument in command.arguments if not argument.required]
    lines = ["", f"    def {identifier(command.name)}("]
    for each in ["self", *required, *(["*"] if optional else []), *optional]:
        line = f"        {each},"
        if len(line) > WIDTH:  # a long Literal
            first, last = line.index('"'), line.rindex('"') + 1
            lines += [line[:first], *wrap(line[first:last], " " * 12, " " * 12), " " * 8 + line[last:]]
        else:
            lines.append(line)
    lines.append(f"    ) -> {'Made' if makes else 'None'}:")
    notes = [f"{identifier(each.name)}: {each.doc}" for each in command.arguments if each.doc]
    lines += docstring([command.doc, *notes], " " * 8)
    lines.append(f'        {"return " if makes else ""}self._give("{command.name}", [')
    lines += [f'            ("{each.name}", "{each.type}", "{each.form}", {identifier(each.name)}),'
              for each in command.arguments]
    return [*lines, "        ])"]


COMMANDS_START = f'''"""The engine's commands as methods.

{thorp_api.NOTICE}
"""
from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Generic, Literal, TypeVar

from ._encoding import Argument, CellLike, RectLike, Target

Made = TypeVar("Made")


class Commands(ABC, Generic[Made]):
    @abstractmethod
    def _give(self, command: str, arguments: list[Argument]) -> Made: ...'''


def main() -> None:
    api = thorp_api.load(LIBRARIES)
    thorp_api.write(PACKAGE / "raw.py", RawWriter(api).text())
    methods = [line for command in api.commands for line in method(command)]
    thorp_api.write(PACKAGE / "_commands.py", "\n".join([COMMANDS_START, *methods]) + "\n")


if __name__ == "__main__":
    main()
