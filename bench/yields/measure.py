#!/usr/bin/env python3
"""Measures what one worker of each stock trade makes in a year.

Usage: measure.py THORP [TRADE]...

One uneducated adult lives and works within 20 cells of the stores, hauls for itself, and never
meets a stock limit. The figures are the mean of years 3 to 6, since orchards and herds start slowly.
"""
import json
import subprocess
import sys
import tempfile
from typing import Any

FIRST_YEAR, LAST_YEAR = 2, 6
FOOD = {"bread": 3000}


def plants(**percents: float) -> list[dict[str, Any]]:
    return [{"do": "plant", "type": name, "rect": [0, 0, 96, 96], "percent": percent}
            for name, percent in percents.items()]


# Name: building, its profession, and what else the trade needs. Plants are as dense as in woodland.
TRADES: dict[str, tuple[str, str, dict[str, Any]]] = {
    "gatherer": ("gatherer", "gatherer", {"commands": plants(berry_bush=2, mushroom_patch=1.5, root_patch=1)}),
    "hunter": ("hunter", "hunter", {"wildlife": True}),
    "fisher": ("fisher", "fisher", {"paint": "water"}),
    "wheat": ("field", "farmer", {"size": [12, 12]}),
    "wheat, 8 x 8": ("field", "farmer", {}),
    "potatoes": ("field", "farmer", {"size": [12, 12], "job": "grow_potatoes"}),
    "cabbage": ("field", "farmer", {"size": [12, 12], "job": "grow_cabbage"}),
    "orchard": ("orchard", "farmer", {"size": [12, 12]}),
    "pasture": ("pasture", "herder", {"size": [12, 12]}),
    "forester": ("forester", "forester", {"commands": plants(tree=14)}),
    "woodcutter": ("woodcutter", "woodcutter", {"pile": {"log": 2000}}),
    "quarry": ("quarry", "stonecutter", {}),
    "iron": ("mine", "miner", {"paint": "rock"}),
    "coal": ("mine", "miner", {"paint": "rock", "job": "mine_coal"}),
    "tools": ("blacksmith", "blacksmith", {"pile": {"log": 400, "iron": 400}}),
    "steel tools": ("blacksmith", "blacksmith", {"pile": {"log": 400, "iron": 400, "coal": 400}}),
    "tailor": ("tailor", "tailor", {"barn": {"leather": 800}}),
    "herbalist": ("herbalist", "herbalist", {"commands": plants(herb_patch=0.8)}),
    "mill": ("mill", "miller", {"barn": {"wheat": 20000}}),
    "bakery": ("bakery", "baker", {"barn": {"flour": 20000}, "pile": {"firewood": 900}}),
    "brewery": ("brewery", "brewer", {"barn": {"wheat": 9000}, "pile": {"firewood": 900}}),
}
LIMITED = "food log stone iron coal fuel tools clothing textile medicine drink flour".split()
ROOMY = {"patches": [{"section": "buildings", "name": name, "field": "storage.capacity", "set": 1000000}
                     for name in ("barn", "stockpile")]}


def scenario(building: str, profession: str, needs: dict[str, Any]) -> dict[str, Any]:
    shop = {"id": "shop", "type": building, "at": [48, 40], "size": needs.get("size")}
    commands = [{"do": "set_limit", "goods": goods, "unlimited": True} for goods in LIMITED]
    commands += needs.get("commands", [])
    if "job" in needs:
        commands.append({"do": "choose_work", "target": "shop", "job": needs["job"]})
    paint = [{"rect": [30, 28, 40, 12], "terrain": needs["paint"]}] if "paint" in needs else []
    return {
        "map": {"size": [96, 96], "paint": paint},
        "wildlife": needs.get("wildlife", False),
        "buildings": [
            shop,
            {"id": "home", "type": "wood_house", "at": [40, 42]},
            {"type": "barn", "at": [36, 50], "stock": {**FOOD, "tool": 20, "coat": 5, **needs.get("barn", {})}},
            {"type": "stockpile", "at": [42, 56], "stock": {"firewood": 300, **needs.get("pile", {})}},
        ],
        "creatures": [{"at": [44, 48], "profession": profession, "home": "home"}],
        "commands": [{"tick": 0, **command} for command in commands],
    }


def made_by(thorp: str, folder: str, years: int) -> Any:
    run = [thorp, "run", f"{folder}/scenario.json", "--mod", f"{folder}/mod.json", "--json"]
    summary = json.loads(subprocess.run(run + ["--years", str(years)], check=True, stdout=subprocess.PIPE).stdout)
    if summary["population"] != 1:
        sys.exit("the worker died, so the figure would be too low")
    return summary["made"]


def main(thorp: str, *chosen: str) -> None:
    for name in chosen or TRADES:
        with tempfile.TemporaryDirectory() as folder:
            for file, content in (("scenario", scenario(*TRADES[name])), ("mod", ROOMY)):
                with open(f"{folder}/{file}.json", "w", encoding="utf-8") as out:
                    json.dump(content, out)
            before, after = (made_by(thorp, folder, years) for years in (FIRST_YEAR, LAST_YEAR))
        yearly = {item: (after[item] - before[item]) / (LAST_YEAR - FIRST_YEAR) for item in after}
        print(f"{name:14}", ", ".join(f"{units:.0f} {item}" for item, units in yearly.items() if units))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
