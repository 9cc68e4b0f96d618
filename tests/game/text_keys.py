#!/usr/bin/env python3
"""Checks that the game still asks for every text in text_keys.jsonl, since language packs have them as keys.

Usage: text_keys.py [--add]
--add lists the texts that are new. Nothing ever takes one out.
"""
import ast
import json
import re
import sys
from pathlib import Path

LIST = Path(__file__).with_suffix(".jsonl")
ROOT = LIST.resolve().parents[2]
GAME = ROOT / "apps/game"
STRING = r'"(?:[^"\\\n]|\\.)*"'
TOKEN = re.compile(rf"//[^\n]*|/\*.*?\*/|'(?:[^'\\]|\\.)+'|{STRING}(?:\s*{STRING})*|\w+|\S", re.S)

# Tables whose texts reach tr() through a variable: the file, the name, and which strings of a row.
TABLES = [
    ("town/shelf.c", "order_kinds", slice(1, None)),
    ("town/inspect/building.c", "gauges", slice(0, 1)),
    ("town/inspect/goals.c", "verdicts", slice(-2, -1)),
    ("town/inspect/inspector.c", "states", slice(2, 3)),
    ("town/window_lists.c", "headings", slice(None)),
    ("town/window_visitors.c", "heads", slice(None)),
    ("town/windows.c", "hud_windows", slice(2, None)),
]


def tokens_of(path):
    return [t for t in TOKEN.findall(path.read_text(encoding="utf-8")) if t[:2] not in ("//", "/*")]


def text_of(token):
    return "".join(ast.literal_eval(part) for part in re.findall(STRING, token))


def own_strings(tokens, start, stop_at_comma=False):
    """The strings directly inside the bracket at `start`."""
    depth, found = 0, []
    for token in tokens[start:]:
        depth += (token in "([{") - (token in ")]}")
        if depth == 0 or (depth == 1 and token == "," and stop_at_comma):
            break
        if depth == 1 and token[0] == '"':
            found.append(text_of(token))
    return found


def table_texts(tokens, name, columns):
    start = tokens.index("{", tokens.index(name))
    depth = 0
    for at in range(start, len(tokens)):
        depth += (tokens[at] == "{") - (tokens[at] == "}")
        if depth == 0:
            return
        if tokens[at] == "{":
            yield from own_strings(tokens, at)[columns]


def code_texts():
    for path in GAME.rglob("*.[ch]"):
        tokens = tokens_of(path)
        for at, token in enumerate(tokens[:-1]):
            if token in ("tr", "trf") and tokens[at + 1] == "(":
                yield from own_strings(tokens, at + 1, stop_at_comma=True)
            elif token == "EACH" and path.name == "keys.h":
                yield from own_strings(tokens, at + 1)[1:]
    for file, name, columns in TABLES:
        yield from table_texts(tokens_of(GAME / file), name, columns)


def reason_texts():
    """The players' wordings that were keys before reasons had codes, and the words around them."""
    pinned = LIST.read_text(encoding="utf-8").splitlines()
    for file in ("list.h", "telling.c"):
        wordings = (text_of(t).split("|")[0] for t in tokens_of(ROOT / "src/reasons" / file) if t[0] == '"')
        yield from (w for w in wordings if json.dumps(w) in pinned)


def content_texts():
    """What the stock content has the game show through tr(): texts, and the choices for a new town."""
    for path in (ROOT / "content/base").rglob("*.json"):
        tokens = tokens_of(path)
        for at, token in enumerate(tokens[:-2]):
            if (token == '"text"' or token.startswith('"word.')) and tokens[at + 1] == ":" and tokens[at + 2][0] == '"':
                yield text_of(tokens[at + 2])
    tokens = tokens_of(ROOT / "content/base/founding.json")
    for at in range(tokens.index('"sizes"'), tokens.index('"town_names"')):
        if tokens[at] in ('"name"', '"description"'):
            yield text_of(tokens[at + 2])


def main():
    used = {*code_texts(), *reason_texts(), *content_texts()} - {""}
    pinned = {json.loads(line) for line in LIST.read_text(encoding="utf-8").splitlines()}
    if sys.argv[1:] == ["--add"]:
        lines = (json.dumps(key, ensure_ascii=False) + "\n" for key in sorted(used | pinned))
        LIST.write_text("".join(lines), encoding="utf-8")
    for key in sorted(pinned - used):
        print(f"The text {json.dumps(key)} is gone, so its translations would be lost. "
              "Put it back, and reword it in content/base/english.json.")
    return 1 if pinned - used else 0


if __name__ == "__main__":
    sys.exit(main())
