"""What the Lua binding and the annotations for scripts say alike."""
from __future__ import annotations

import json

from scripting import wrapped
from thorp_api import Argument, Command


def argument_type(argument: Argument) -> str:
    one = {"integer": "integer", "decimal": "number", "bool": "boolean", "cell": "thorp.Place", "rect": "thorp.Area",
           "entity": "integer|string", "host_value": "integer|string",
           "word": "|".join(json.dumps(word) for word in argument.words)}.get(argument.type, "string")
    return {"one": one, "list": f"({one})[]", "map": f"table<string, {one}>"}[argument.form]


def command_keys(command: Command, name: str) -> list[str]:
    lines = [f"---@class {name}"]
    for a in command.arguments:
        lines += [*wrapped(a.doc, "---"), f"---@field {a.name}{'?' * (not a.required)} {argument_type(a)}"]
    return lines
