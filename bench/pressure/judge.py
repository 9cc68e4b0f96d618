#!/usr/bin/env python3
"""Measures how hard the game is. scripts/soak-town builds what it needs, and runs it.

Usage: judge.py BUILD FOLDER FIRST..LAST [CHECK]...

The checks are fair, harsh, batch, alone, scenarios and trades; all by default. It exits with 1 if one fails.
"""
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean, median, stdev
from typing import Any, Callable, Optional, TypeVar

from towns import Summary, Towns, choices, content

DIFFICULTIES = choices("founding.json", "difficulties")
FOODS = [item["name"] for item in content("items.json")["items"] if "food" in item["tags"]]
Result = TypeVar("Result")

# Three houses, a hunter, a woodcutter and a forester, in the clearing of a medium map, and the logs for them.
BATCH = [
    *({"do": "build", "type": "wood_house", "at": [x, 99]} for x in (89, 94, 99)),
    {"do": "clear", "rect": [72, 72, 48, 48], "plants": ["tree"]},
    {"do": "build", "type": "hunter", "at": [103, 93]},
    {"do": "build", "type": "woodcutter", "at": [84, 94]},
    {"do": "build", "type": "forester", "at": [94, 84]},
    *({"do": "set_head_count", "profession": name, "count": count}
      for name, count in (("builder", 1), ("hunter", 2), ("woodcutter", 1), ("forester", 1))),
]


def each(play: Callable[[Any], Result], cases: Any) -> list[Result]:
    with ThreadPoolExecutor(int(os.environ.get("THORP_JOBS", os.cpu_count() or 1))) as pool:
        return list(pool.map(play, cases))


def of_want(town: Summary) -> int:
    return int(town["deaths"]["starvation"] + town["deaths"]["cold"])


def spread(numbers: list[int]) -> str:
    return f"{min(numbers)} to {max(numbers)}"


def fair_town(towns: Towns, seed: int, years: int) -> Summary:
    """In steps of five years, from which other checks go on."""
    if years == 5:
        return towns.found(f"fair-{seed}-5", DIFFICULTIES["Fair"], seed, 5)
    fair_town(towns, seed, years - 5)
    return towns.go_on(f"fair-{seed}-{years}", f"fair-{seed}-{years - 5}", 5)


def fair(towns: Towns, seeds: range) -> bool:
    ends = each(lambda seed: fair_town(towns, seed, 30), seeds)
    thriving = sum(end["population"] >= 150 and end["born_here"] * 2 > end["population"] for end in ends)
    want, deaths = sum(map(of_want, ends)), sum(end["deaths"]["total"] for end in ends)
    time = sum(sum(end["time"].values()) for end in ends)
    shares = {goal: 100 * sum(end["time"][goal] for end in ends) / time for goal in ends[0]["time"]}
    print(f"{thriving} of {len(ends)} thrive, with {spread([end['population'] for end in ends])} people;"
          f" {want} of {deaths} deaths from want")
    print("time:", ", ".join(f"{goal} {share:.1f}%" for goal, share in shares.items() if share >= 2))
    return bool(thriving * 10 >= len(ends) * 9 and want * 20 < max(deaths, 1) and shares["Wander"] < 12)


def harsh(towns: Towns, seeds: range) -> bool:
    """A town is lost if it ends with fewer than it began with."""
    ends = each(lambda seed: towns.found(f"harsh-{seed}", DIFFICULTIES["Harsh"], seed, 30), seeds)
    people: list[int] = [end["population"] for end in ends]
    lost = sum(count < 8 for count in people)
    print(f"{lost} of {len(people)} lost; people: {sorted(people)}")
    return 0 < lost < len(people)


def warned_in_time(towns: Towns, name: str, loss_year: int) -> bool:
    """By the forecast of a year that ended at least a whole one before the loss."""
    return any(line.startswith(("death", "workers")) for year in range(0, loss_year - 1)[::-1]
               for line in towns.forecast(f"{name}-{year}"))


def neglect(towns: Towns, name: str, years: int, is_lost: Callable[[int], bool]) -> tuple[Optional[int], bool, int]:
    """Plays on from NAME-0 with no orders: the first year of loss, whether it was foretold, and who is left."""
    people = [towns.go_on(f"{name}-{year}", f"{name}-{year - 1}", 1, "--vanilla")["population"]
              for year in range(1, years + 1)]
    loss = next((year for year, count in enumerate(people, 1) if is_lost(count)), None)
    return loss, bool(loss and warned_in_time(towns, name, loss)), people[-1]


def batch(towns: Towns, seeds: range) -> bool:
    """It has failed once half of the eight settlers' number are left."""
    def play(seed: int) -> tuple[Optional[int], bool, int]:
        towns.found(f"batch-{seed}-0", {**DIFFICULTIES["Harsh"], "steward": False, "commands": BATCH}, seed, 0)
        return neglect(towns, f"batch-{seed}", 10, lambda people: people <= 4)

    years, foretold, left = zip(*each(play, seeds))
    print(f"fails in the years {years}; {sum(foretold)} foretold; left after ten: {spread(list(left))}")
    return bool(all(years) and all(foretold))


def alone(towns: Towns, seeds: range) -> bool:
    def play(seed: int) -> tuple[Optional[int], bool, int]:
        start: int = fair_town(towns, seed, 25)["population"]
        towns.go_on(f"alone-{seed}-0", f"fair-{seed}-25", 0, "--vanilla")
        loss, foretold, left = neglect(towns, f"alone-{seed}", 20, lambda people: people * 3 <= start * 2)
        return loss, foretold, 100 * left // max(start, 1)

    years, foretold, left = zip(*each(play, seeds))
    lost = sum(share * 3 <= 200 for share in left)
    print(f"{lost} of {len(left)} end a third smaller; percent left: {sorted(left)}")
    print(f"{sum(map(bool, years))} fell that low at some time, and {sum(foretold)} of those were foretold")
    return bool(lost * 2 > len(left) and sum(foretold) == sum(map(bool, years)))


def scenarios(towns: Towns, seeds: range) -> bool:
    """The steward knows no aims, so its wins show only that each can be won. It plays the first four seeds."""
    won = True
    for name, town in choices("aims.json", "scenarios").items():
        endings = [end["ending"] for end in each(lambda seed: towns.found(f"{name}-{seed}", town, seed, 18), seeds[:4])]
        print(f"{name}:", ", ".join(f"{end['kind']} in year {end['year']}" if end else "open" for end in endings))
        won &= any(end and end["kind"] == "victory" for end in endings)
    return won


def well_being(town: Summary) -> dict[str, float]:
    stock, people = town["stock"], max(town["population"], 1)
    return {
        "people": town["population"],
        "untimely deaths": town["deaths"]["total"] - town["deaths"]["old_age"],
        "food a head": sum(stock[food] for food in FOODS) / people,
        "fuel a head": stock["firewood"] / people,
        "logs a head": stock["log"] / people,
        "tools a head": (stock["tool"] + stock["steel_tool"]) / people,
        "coats a head": (stock["coat"] + stock["warm_coat"]) / people,
        "warm coats a head": stock["warm_coat"] / people,
        "stone houses": town["building_counts"]["stone_house"],
        "health": town["mean_needs"]["HEALTH"],
        "happiness": town["mean_needs"]["HAPPINESS"],
    }


def losses(usual: list[dict[str, float]], without: list[dict[str, float]]) -> list[str]:
    """The figures whose mean is worse by over three standard errors."""
    found = []
    for figure in usual[0]:
        changes = [after[figure] - before[figure] for before, after in zip(usual, without)]
        worse = mean(changes) * (1 if figure == "untimely deaths" else -1)
        if worse > 3 * stdev(changes) / len(changes) ** 0.5:
            found.append(f"{figure} {mean(changes):+.2f} of {mean(town[figure] for town in usual):.2f}")
    return found


def trades(towns: Towns, seeds: range) -> bool:
    """Once most towns have a trade, the steward gives its workers other work: for nine years, or five in a big town."""
    staff = content("steward.json")["steward"]["staff"]
    employed = {year: [town["professions"] for town in each(lambda seed: fair_town(towns, seed, year), seeds)]
                for year in (5, 10, 15, 20, 25)}

    def play(trade: str, seed: int, start: int) -> dict[str, float]:
        plan = [{**entry, "most": 0} if entry["profession"] == trade else entry for entry in staff]
        name = f"without-{trade}-{seed}-{start}"
        mod = towns.mod(name, {"patches": [{"section": "steward", "field": "staff", "set": plan}]})
        return well_being(towns.go_on(name, f"fair-{seed}-{start}", 9 if start <= 10 else 5, *mod, "--drop-missing"))

    all_cost = True
    for trade in dict.fromkeys(entry["profession"] for entry in staff if entry["profession"] != "labourer"):
        start = next((year for year, counts in employed.items() if median(count[trade] for count in counts) >= 1), 25)
        costs = losses(each(lambda seed: play("none", seed, start), seeds),
                       each(lambda seed: play(trade, seed, start), seeds))
        print(f"{trade:12} from year {start:2}:", "; ".join(costs) or "no cost shown", flush=True)
        all_cost &= bool(costs)
    return all_cost


def main(build: str, folder: str, seeds: str, *chosen: str) -> None:
    checks = {check.__name__: check for check in (fair, harsh, batch, alone, scenarios, trades)}
    first, last = map(int, seeds.split(".."))
    failed = False
    for name in chosen or checks:
        print(f"== {name}", flush=True)
        passed = checks[name](Towns(Path(build), Path(folder)), range(first, last + 1))
        print("PASSED" if passed else "FAILED", flush=True)
        failed |= not passed
    sys.exit(failed)


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
