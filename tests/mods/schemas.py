"""Validates the project's own files, and planted mistakes, against `thorp schema`.

Usage: schemas.py THORP SOURCE_FOLDER
"""
import json
import os
import pathlib
import re
import subprocess
import sys
import tempfile

import jsonschema

thorp, source = sys.argv[1], pathlib.Path(sys.argv[2])
os.environ["THORP_CONTENT"] = str(source / "content")

MISTAKES = [
    ("content", {"itmes": []}),
    ("content", {"items": [{"name": "x", "wieght": 1}]}),
    ("content", {"items": [{"weight": 1}]}),
    ("content", {"items": [{"name": "x", "weight": 1.5}]}),
    ("content", {"terrain": {"name": "x", "cost": 17}}),
    ("content", {"buildings": [{"name": "x", "cost": {"log": "2"}}]}),
    ("content", {"actions": [{"name": "x", "do": "wait"}]}),
    ("content", {"patches": [{"section": "itmes"}]}),
    ("goals", {"name": "g", "selectors": [{"priority": "SOON"}]}),
    ("goals", {"name": "g", "selectors": {"priority": "LOWEST", "conditions": {"not": {"need": "A"}}}}),
    ("goals", {"name": "g", "steps": [{"do": "go", "slut": "job"}]}),
    ("goals", {"name": "g", "actionRelationships": {"A": {"fial": []}}}),
    ("schedules", {"name": "s", "hourlyCategories": {"24": ["WORK"]}}),
    ("manifest", {"version": 1}),
    ("scenario", {"creatures": [{"at": [1]}]}),
    ("scenario", {"commands": [{"do": "build", "at": [1, 1]}]}),
    ("scenario", {"wildlife": "yes"}),
]

LIBERTIES = [
    ("goals", {"name": "g", "x-note": 1, "selectors": {"priority": "need_Urgent"}, "steps": "go"}),
    ("goals", {"name": "g", "steps": [{"do": "TheGamesOwn", "anything": 1}]}),
    ("content", {"items": [{"name": "x", "weight": 5.0, "tags": "of another mod"}]}),
]


def refuse_repeats(pairs):
    assert len(dict(pairs)) == len(pairs), f"a key is repeated in {[key for key, _ in pairs]}"
    return dict(pairs)


def validator_of(form, *options):
    text = subprocess.check_output([thorp, "schema", form, *options])
    schema = json.loads(text, object_pairs_hook=refuse_repeats)
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def read(path):
    """Reads JSON with comments."""
    string_or_comment = r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/'
    return json.loads(re.sub(string_or_comment, lambda m: m[1] or "", path.read_text("utf-8"), flags=re.S))


def form_of(path):
    if path.name == "mod.json":
        return "manifest"
    if "scenarios" in path.parts[-2:] or path.name == "together.json":
        return "scenario"
    if path.name == "schedules.json":
        return "schedules"
    return "goals" if "goals" in path.parts[-3:] else "content"


def own_files(scratch):
    subprocess.run([thorp, "new", scratch / "fresh"], check=True, stdout=subprocess.DEVNULL)
    folders = [source / "content", source / "examples/mods", source / "examples/station",
               source / "examples/plugins", source / "tests/mods/mountaincore", scratch]
    if "THORP_TEST_DATA" in os.environ:
        folders.append(pathlib.Path(os.environ["THORP_TEST_DATA"]) / "kutm")
    return [p for folder in folders for p in sorted(folder.rglob("*.json")) if ".schemas" not in p.parts]


def main():
    validators = {form: validator_of(form) for form in ("content", "goals", "schedules", "manifest", "scenario")}
    with tempfile.TemporaryDirectory() as scratch:
        valid = [(path, form_of(path), read(path)) for path in own_files(pathlib.Path(scratch))]
    # The delve adds switches, which only its own schema knows.
    delve = source / "content/delve"
    validators["delve"] = validator_of("content", "--mod", delve)
    valid = [(path, "delve" if form == "content" and delve in path.parents else form, value)
             for path, form, value in valid]
    valid += [(value, form, value) for form, value in LIBERTIES]
    faults = [f"{name}: {list(error.absolute_path)}: {error.message}"
              for name, form, value in valid for error in validators[form].iter_errors(value)]
    faults += [f"accepted: {value}" for form, value in MISTAKES if validators[form].is_valid(value)]
    print("\n".join(faults) or f"{len(valid)} valid, {len(MISTAKES)} mistakes caught")
    return bool(faults)


sys.exit(main())
