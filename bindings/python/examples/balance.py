"""How hungry can citizens be before the stock town fails? Plays some seeds at each rate, and plots the outcome.

Needs NumPy and Matplotlib.
"""
import argparse
from concurrent.futures import ThreadPoolExecutor

import matplotlib.pyplot as plt
import numpy as np

import thorp

RATES = [2, 4, 6, 8]  # points of FOOD an hour; the stock town has 2
SAMPLES_A_YEAR = 12


def play(rules: thorp.Rules, seed: int, samples: int) -> list[tuple[int, int]]:
    """The population and the food in store, through time."""
    with thorp.World(rules, seed=seed, steward=True) as world:
        history = [(world.town.population, world.stock("food"))]
        for _ in range(samples):
            world.step(world.town.ticks_per_year // SAMPLES_A_YEAR)
            history.append((world.town.population, world.stock("food")))
        return history


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=4)
    parser.add_argument("--years", type=int, default=3)
    parser.add_argument("--out", default="balance.png")
    options = parser.parse_args()
    samples = options.years * SAMPLES_A_YEAR
    years = np.arange(samples + 1) / SAMPLES_A_YEAR

    figure, charts = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
    for rate in RATES:
        patch = {"section": "needs", "name": "FOOD", "field": "per_hour", "set": -rate}
        rules = thorp.Rules(thorp.STOCK, {"patches": [patch]})
        with ThreadPoolExecutor() as pool:  # a step releases the GIL
            runs = np.array(list(pool.map(lambda seed: play(rules, seed + 1, samples), range(options.seeds))))
        for chart, values in zip(charts, runs.transpose(2, 0, 1)):
            chart.plot(years, np.median(values, axis=0), label=f"{rate} an hour")
            chart.fill_between(years, values.min(axis=0), values.max(axis=0), alpha=0.15)
        people, food = np.median(runs[:, -1], axis=0)
        print(f"hunger {rate}: {people:g} people and {food:g} food at the end")

    for chart, title in zip(charts, ["People", "Food in store"]):
        chart.set(title=title, xlabel="Year", ylim=(0, None))
    charts[0].legend(title="Hunger")
    figure.suptitle(f"Median and range of {options.seeds} seeds")
    figure.savefig(options.out)


if __name__ == "__main__":
    main()
