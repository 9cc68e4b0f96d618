"""Writes bindings/api.json. Usage: describe.py THORP [--check]"""
import dataclasses
import json
import subprocess
import sys
from typing import Any

import read_commands
import read_headers
import thorp_api


def plain(value: Any) -> Any:
    """As JSON, without the members that have their default."""
    if isinstance(value, list):
        return [plain(item) for item in value]
    if not dataclasses.is_dataclass(value):
        return value
    return {f.name: plain(getattr(value, f.name)) for f in dataclasses.fields(value)
            if getattr(value, f.name) != (f.default if f.default_factory is dataclasses.MISSING else [])}


def spell(value: Any) -> str:
    """A line for each declaration, so that a change shows as one."""
    if isinstance(value, list) and isinstance(value[0], dict):
        return "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in value) + "\n  ]"
    return json.dumps(value)


def main() -> None:
    version = subprocess.check_output([sys.argv[1], "--version"], text=True).split()[1]
    api = thorp_api.Api(version, {}, {}, [], [], [], [], [], [], [], [])
    read_headers.read(api)
    read_commands.read(api, sys.argv[1])
    members = {"notice": thorp_api.NOTICE, **plain(api)}
    thorp_api.write(thorp_api.DESCRIPTION,
                    "{\n" + ",\n".join(f'  "{key}": {spell(value)}' for key, value in members.items()) + "\n}\n")


if __name__ == "__main__":
    main()
