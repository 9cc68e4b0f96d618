"""Reads the commands from the engine's schema, which comes from its tables, and the events."""
import json
import re
import subprocess
import sys
from typing import Any

from thorp_api import ROOT, Api, Argument, Command, Event

Schema = dict[str, Any]
# Every command accepts a label and a host value, but they mean something only to these.
MAKERS = {"build", "place", "post_job", "spawn", "zone"}


def read_meanings() -> dict[str, str]:
    meanings: dict[str, str] = {}
    group = ""
    files = sorted((ROOT / "scripts/meanings").glob("*.txt"))
    for line in "".join(file.read_text("utf-8") for file in files).splitlines():
        if line.startswith("["):
            group = line.strip("[]")
        elif line and not line.startswith("#"):
            names, text = line.split(": ", 1)
            meanings.update({f"{group}.{name}": re.sub(r"\[(.*?)\]\(.*?\)", r"\1", text) for name in names.split()})
    return meanings


def section_of(key: Schema) -> str:
    reference: str = key.get("$ref", "")
    return reference.removeprefix("#/definitions/name_in_")


def type_of(path: str, key: Schema) -> str:
    if "$ref" in key or "anyOf" in key:
        return "name" if "$ref" in key else "word"
    if key.get("type") == ["string", "integer"]:
        return "host_value" if path.endswith("value") else "entity"
    if key.get("type") == "array":
        return {2: "cell", 3: "cell", 4: "rect"}[key["maxItems"]]
    simple = {"integer": "integer", "number": "decimal", "boolean": "bool", "string": "text"}
    return simple.get(key.get("type", "")) or sys.exit(f"{path} has a form that bindings do not know: {key}")


def argument(path: str, key: Schema, required: bool, doc: str) -> Argument:
    form, one = "one", key
    if "else" in key:
        form, one = "list", key["else"]
    elif "propertyNames" in key:
        form, one = "map", key["additionalProperties"]
    return Argument(path.split(".")[-1], type_of(path, one), form, required, doc,
                    section_of(key.get("propertyNames", one)), one["anyOf"][0]["enum"] if "anyOf" in one else [])


def command(name: str, shape: Schema, meanings: dict[str, str]) -> Command:
    keys = [key for key in shape["properties"] if key not in ("do", "tick", "id", "host_value")]
    keys += ["id", "host_value"] if name in MAKERS else []
    arguments = [argument(f"{name}.{key}", shape["properties"][key], key in shape["required"],
                          meanings.get(f"commands.{name}.{key}", meanings.get(f"commands.{key}", "")
                                       if key in ("id", "host_value") else "")) for key in keys]
    return Command(name, meanings[f"commands.{name}"], sorted(arguments, key=lambda a: not a.required))


def events(api: Api, meanings: dict[str, str]) -> list[Event]:
    listed = next(enum for enum in api.enums if enum.name == "thorp_event_code")
    codes = {c.name.removeprefix("THORP_EVENT_").lower(): c.value for c in listed.constants if c.value}
    explained = {path.removeprefix("events.") for path in meanings if path.startswith("events.")}
    if odd := sorted(explained ^ codes.keys()):
        sys.exit(f"An event needs both a meaning and a code, in thorp/events.h and src/sim/events.c: {', '.join(odd)}.")
    return [Event(name, code, meanings[f"events.{name}"]) for name, code in codes.items()]


def read(api: Api, thorp: str) -> None:
    schema = json.loads(subprocess.check_output([thorp, "schema", "content"]))["definitions"]
    meanings = read_meanings()
    shapes = {member["if"]["properties"]["do"]["const"]: member["then"] for member in schema["command"]["allOf"]}
    api.sections = sorted(schema["section"]["enum"])
    api.commands = [command(name, shapes[name], meanings) for name in sorted(shapes)]
    api.events = events(api, meanings)
