#!/usr/bin/env python3
"""Writes docs/reference.md from the program, the sources and scripts/meanings.

Usage: scripts/reference.py THORP [--check]   --check only fails if the page is out of date.
"""
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Schema = dict[str, Any]
ROOT = Path(__file__).resolve().parents[1]
MEANINGS = "scripts/meanings"
TABLE = "\n| Key | Value | Default | Meaning |\n|---|---|---|---|"
# Objects that recur, which the introduction describes once.
COMMON = {("when", "percent"): "modifier", ("needs", "attributes", "statuses"): "effects"}
INTRODUCTION = """# Reference

`scripts/reference.py` writes this page from the engine. It lists the keys of [sections](#sections),
[files](#files), [actions](#actions), [conditions](#conditions) and [commands](#commands), and
the [events](#events), the [reasons](#reasons) and the [C API](#c-api).
[Modding](modding.md) and [the town](town.md) explain them.

- A word in italics is the name of a definition in that section. Under `goods` a tag will do too.
- "…" is one value or a list of them, and a span is one number or `[least, most]`.
- A modifier is `{"when": conditions, "percent": n}`. Those that hold are multiplied.
- Effects are an object with any of `needs` and `attributes`, to add, and `statuses`, in hours.
- Durations are game hours and distances are cells. A cell is `[x, y]` or `[x, y, floor]`. A `rect` is
  `[x, y, width, height]`, on the `floor` given beside it."""

meanings: dict[str, str] = {}
used: set[str] = set()
shown: dict[str, str] = {}  # where each nested object is spelled out


def ask(*command: str) -> Any:
    return json.loads(subprocess.check_output([sys.argv[1], *command]))


def read_meanings() -> None:
    group = ""
    files = sorted((ROOT / MEANINGS).glob("*.txt"))
    for line in "".join(file.read_text("utf-8") for file in files).splitlines():
        if line.startswith("["):
            group = line.strip("[]")
        elif line and not line.startswith("#"):
            names, text = line.split(": ", 1)
            meanings.update({f"{group}.{name}": text for name in names.split()})


def meaning(path: str, required: bool = False) -> str:
    if required and path not in meanings:
        sys.exit(f"{MEANINGS} needs a line for {path}.")
    used.add(path)
    return meanings.get(path, "")


def single(key: Schema) -> Schema:
    one: Schema = key["else"] if key.get("if") == {"type": "array"} else key
    return one


def value(key: Schema) -> str:
    if single(key) is not key:
        return ("span of {}" if "maxItems" in key["then"] else "{}…").format(value(single(key)))
    if "else" in key:
        return f"{value(key['then'])} or {value(key['else'])}"
    if "$ref" in key:
        name: str = key["$ref"].split("/")[-1]
        return re.sub(r"^name_in_(.*)", r"*\1*", name).replace("listed_", "as ")
    if "anyOf" in key:
        return ", ".join(f"`{word}`" for word in key["anyOf"][0]["enum"])
    if "propertyNames" in key:
        return f"{{{value(key['propertyNames'])}: {value(key['additionalProperties'])}}}"
    if "maxItems" in key:
        return f"{key['maxItems']} × {value(key['items'])}"
    if "maximum" in key:
        whole = "whole " if key["type"] == "integer" else ""
        unit = " hours" if key.get("description") == "In game hours." else ""
        return f"{whole}{key['minimum']:,} to {key['maximum']:,}{unit}"
    kind = COMMON.get(tuple(key.get("properties", ())), key.get("type", ""))
    return kind if isinstance(kind, str) else " or ".join(kind)


def rows(path: str, shape: Schema, skip: set[str], prefix: str = "") -> Iterator[str]:
    for name, key in shape.get("properties", {}).items():
        if name not in skip:
            text = meaning(f"{path}.{name}")
            default = json.dumps(key.get("default", "")).replace('"', "")
            if name in shape.get("required", ()):
                default = "required"
            elif re.search("if absent|unless given", text, re.I):  # it depends on other keys
                default = ""
            nested = value(single(key)) == "object" and "properties" in single(key)
            first = shown.setdefault(str(key), f"{path}.{name}")
            if nested and first != f"{path}.{name}":
                nested, text = False, f"{text} As `{first.split('.', 1)[1]}`.".strip()
            yield f"| `{prefix}{name}` | {value(key)} | {default} | {text} |"
            if nested:
                yield from rows(f"{path}.{name}", single(key), {"description"}, f"{prefix}{name}.")


def entry(title: str, path: str, shape: Schema, skip: set[str], required: bool) -> Iterator[str]:
    yield f"\n### {title}"
    if text := meaning(path, required):
        yield f"\n{text}"
    if table := list(rows(path, shape, skip)):
        yield from (TABLE, *table)


def family(title: str, schema: Schema) -> Iterator[str]:
    """Objects in which one member, such as "do", says which other keys they take."""
    selector = schema["required"][0]
    shapes = {m["if"]["properties"][selector]["const"]: m["then"] for m in schema["allOf"]}
    shared = set.intersection(*(set(shape["properties"]) for shape in shapes.values()))
    first = next(iter(shapes.values()))
    yield f"\n## {title.title()}s\n\n`{selector}` names the {title}. All take these keys:\n{TABLE}"
    yield from rows(f"{title}s", first, set(first["properties"]) - shared | {selector})
    for name in sorted(schema["properties"][selector]["examples"]):
        yield from entry(f"{title.title()} `{name}`", f"{title}s.{name}", shapes.get(name, {}),
                         shared, True)


def events() -> Iterator[str]:
    """A type is a literal in a thorp_event, or in a call of a function that passes one on."""
    source = "".join(path.read_text("utf-8") for path in sorted(ROOT.glob("src/**/*.c")))
    types = set(re.findall(r'\.type = "(\w+)"', source))
    for function in source.split("\n}\n"):
        if re.search(r"\(thorp_event\)\{\s*\.type = \w", function):
            name = re.findall(r"^\w[\w *]*?(\w+)\(world \*w", function, re.MULTILINE)[-1]
            for pair in re.findall(rf'\b{name}\(w,[^";{{]*"(\w+)"(?: : "(\w+)")?', source):
                types.update(filter(None, pair))
    yield "\n## Events\n\nEach line says what the members of `thorp_event` hold. Most have `at`."
    yield "\n| `type` | Meaning |\n|---|---|"
    yield from (f"| `{name}` | {meaning(f'events.{name}', True)} |" for name in sorted(types))


def reasons() -> Iterator[str]:
    yield "\n## Reasons\n\nThe codes in a [`because`](embedding.md#reasons)."
    yield "\n| `code` | Arguments | In English |\n|---|---|---|"
    for reason in ask("reasons"):
        arguments = ", ".join(
            f"`{a['name']}`: " + (f"*{a['section']}*" if a.get("section") else a["type"])
            for a in reason["arguments"])
        yield f"| `{reason['code']}` | {arguments} | {reason['english']} |"


def header(path: Path) -> Iterator[str]:
    """Comments that start a line become prose, and what they describe becomes code."""
    text = path.read_text("utf-8").split("#ifndef", 1)
    body = re.sub(r"^#if.*?^#endif.*?\n", "", text[1], flags=re.M | re.S)
    body = re.sub(r'^#(?!define THORP_\w+ ["\d]).*\n', "", body.split("\n", 1)[1], flags=re.M)
    body = re.sub(r"^THORP_API ([^;]*)", lambda m: m[1].replace("\n" + " " * 10, "\n"), body,
                  flags=re.M)
    yield f"\n### thorp/{path.name}"
    for n, part in enumerate(re.split(r"((?:^//.*\n)+)", text[0] + "\n" + body, flags=re.M)):
        if n % 2:
            yield "\n" + re.sub(r"^// ?", "", part, flags=re.M).strip()
        elif part.strip():
            yield f"\n```c\n{part.strip()}\n```"


def page(schema: Schema) -> Iterator[str]:
    sections = sorted(schema["section"]["enum"])
    yield f"{INTRODUCTION}\n\n## Sections\n\nA definition has a `name`, and any `description`."
    for name in sections:
        shape = schema[f"one_of_{name}"]
        form = " (one object)" if shape.get("required") == [] else ""
        yield from entry(f"`{name}`{form}", f"sections.{name}", shape, {"name", "description"},
                         False)
    yield "\n## Files"
    for name in "scenario", "manifest", "patch":
        skip = {*sections, "patches", "renames", "translations"} if name == "manifest" else set()
        yield from entry(f"A {name}", f"files.{name}", schema[name], skip, False)
    yield from family("action", schema["action"])
    yield from family("condition", schema["typed_condition"])
    yield from family("command", schema["command"])
    yield from events()
    yield from reasons()
    yield "\n## C API\n\n`thorp/thorp.h` includes the core. Other headers name their library."
    core = "base rules world batch events query reasons host save json nav".split()
    others = sorted({path.stem for path in ROOT.glob("include/thorp/*.h")} - {*core, "thorp"})
    for name in core + others:
        yield from header(ROOT / f"include/thorp/{name}.h")


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--check"]):
        sys.exit(__doc__)
    read_meanings()
    text = "\n".join(page(ask("schema", "content")["definitions"])) + "\n"
    if gone := sorted(meanings.keys() - used):
        sys.exit(f"{MEANINGS} explains what does not exist: {', '.join(gone)}.")
    target = ROOT / "docs/reference.md"
    if not sys.argv[2:]:
        target.write_text(text, "utf-8")
    elif target.read_text("utf-8") != text:
        sys.exit(f"docs/reference.md is out of date; run scripts/reference.py {sys.argv[1]}")


if __name__ == "__main__":
    main()
