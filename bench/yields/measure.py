#!/usr/bin/env python3
"""Measures what one worker of each stock trade makes in a year.

Usage: measure.py THORP SEEDS [TRADE]...

One uneducated adult lives and works within 20 cells of the stores, hauls for itself, and never
meets a stock limit. The figures are the mean of years 3 to 7, since orchards and herds start slowly,
over so many seeds: first at the easy pace, and then with the switch "hardships", but no incidents.
"""
import json
import subprocess
import sys
import tempfile
from collections import Counter
from typing import Any

FIRST_YEAR, LAST_YEAR = 2, 7
FOOD = {"bread": 3000}


def plants(**percents: float) -> list[dict[str, Any]]:
    return [{"do": "plant", "type": name, "rect": [0, 0, 96, 96], "percent": percent}
            for name, percent in percents.items()]


# Name: building, its profession, and what else the trade needs. Plants are as dense as in woodland.
TRADES: dict[str, tuple[str, str, dict[str, Any]]] = {
    "gatherer": ("gatherer", "gatherer", {"commands": plants(berry_bush=2, mushroom_patch=1.5, root_patch=1)}),
    "hunter": ("hunter", "hunter", {"wildlife": True, "side": 192}),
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
# The worker's supplies keep, and nothing troubles it.
SHELTERED = {"patches": [
    *({"section": "buildings", "name": name, "field": "storage.capacity", "set": 1000000}
      for name in ("barn", "stockpile")),
    *({"section": "items", "name": name, "field": "spoils_under", "set": None}
      for name in ("bread", "wheat", "leather")),
    *({"section": "incidents", "name": name, "delete": True} for name in ("drought", "hard_winter", "bounty")),
    {"section": "kinds", "name": "wolf", "field": "hostile_to", "set": ["deer"]},
    {"section": "goals", "name": "Stalk a lone citizen", "delete": True},
]}


def scenario(building: str, profession: str, needs: dict[str, Any], is_hard: bool) -> dict[str, Any]:
    shop = {"id": "shop", "type": building, "at": [48, 40], "size": needs.get("size")}
    commands = [{"do": "set_limit", "goods": goods, "unlimited": True} for goods in LIMITED]
    commands += needs.get("commands", [])
    if "job" in needs:
        commands.append({"do": "choose_work", "target": "shop", "job": needs["job"]})
    paint = [{"rect": [30, 28, 40, 12], "terrain": needs["paint"]}] if "paint" in needs else []
    return {
        "map": {"size": [needs.get("side", 96)] * 2, "paint": paint},
        "hardships": is_hard,
        "wildlife": needs.get("wildlife", False),
        "buildings": [
            shop,
            {"id": "home", "type": "wood_house", "at": [40, 42]},
            {"type": "barn", "at": [36, 50], "stock": {**FOOD, "tool": 40, "coat": 5, **needs.get("barn", {})}},
            {"type": "stockpile", "at": [42, 56], "stock": {"firewood": 300, **needs.get("pile", {})}},
        ],
        "creatures": [{"at": [44, 48], "profession": profession, "home": "home"}],
        "commands": [{"tick": 0, **command} for command in commands],
    }


def made_by(thorp: str, folder: str, seeds: int, years: int) -> Counter[str]:
    """The sum over the seeds."""
    run = [thorp, "sweep", f"{folder}/scenario.json", "--mod", f"{folder}/mod.json", "--seeds", f"1..{seeds}"]
    lines = subprocess.run(run + ["--years", str(years)], check=True, capture_output=True).stdout.splitlines()
    made: Counter[str] = Counter()
    for summary in map(json.loads, lines):
        if summary["population"] != 1:
            sys.exit("the worker died, so the figure would be too low")
        made.update(summary["made"])
    return made


def yearly(thorp: str, seeds: int, trade: str, is_hard: bool) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for file, content in (("scenario", scenario(*TRADES[trade], is_hard)), ("mod", SHELTERED)):
            with open(f"{folder}/{file}.json", "w", encoding="utf-8") as out:
                json.dump(content, out)
        made = made_by(thorp, folder, seeds, LAST_YEAR) - made_by(thorp, folder, seeds, FIRST_YEAR)
    return ", ".join(f"{units / seeds / (LAST_YEAR - FIRST_YEAR):.0f} {item}" for item, units in made.items())


def main(thorp: str, seeds: str, *chosen: str) -> None:
    for name in chosen or TRADES:
        print(f"{name:14}", " | ".join(yearly(thorp, int(seeds), name, is_hard) for is_hard in (False, True)))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
