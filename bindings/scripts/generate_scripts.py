"""Writes thorp.lua, the annotations for mods' scripts: functions.lua.in, and the API's names and commands."""
from __future__ import annotations

import json
from pathlib import Path

import thorp_api
from lua_annotations import command_keys
from scripting import wrapped
from thorp_api import NOTICE, Api, Command

HERE = Path(__file__).resolve().parent


def command(c: Command) -> list[str]:
    keys = f"thorp.keys.{c.name}"
    return [*command_keys(c, keys), "", *wrapped(c.doc, "---"),
            f"---@param keys{'?' * (not any(a.required for a in c.arguments))} {keys}",
            "---@return boolean accepted", "---@return string? refusal",
            f"function thorp.commands.{c.name}(keys) end", ""]


def definitions(api: Api) -> list[str]:
    return ["---@meta", f"-- {NOTICE}", (HERE / "functions.lua.in").read_text("utf-8"),
            "---@alias thorp.Section", *[f"---| {json.dumps(name)}" for name in api.sections], "---| string", "",
            "---@alias thorp.EventType", *[f"---| {json.dumps(e.name)} # {e.doc}" for e in api.events],
            '---| string # "MOD:TYPE", from thorp.post', "",
            *[line for c in api.commands for line in command(c)]]


thorp_api.write(HERE / "thorp.lua", "\n".join(definitions(thorp_api.load())))
