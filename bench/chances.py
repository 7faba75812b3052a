"""Checks the chance of winning that spectators are shown, on races between the built-in bots.

Chromium runs the page's own module. With --fit, it first looks for better figures on other boards.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import fmean
from typing import Any

from playwright.sync_api import Page, sync_playwright

from bench.bot_races import races
from minearena.common.resources import resource_folder
from tests.support.chromium import QUIET_FLAGS, find_chromium

Look = dict[str, Any]

LOAD = """async (source) => {
    const file = new Blob([source], { type: "text/javascript" });
    Object.assign(window, await import(URL.createObjectURL(file)));
}"""
PREDICT = (
    """(model) => looks.map(({ racers, race }) => [...winChances(racers, race, model).values()])"""
)
# The mean surprise at the winner, which punishes a confident miss hardest.
LOG_LOSS = """(model) => looks.reduce((sum, { racers, race, winner }) =>
    sum - Math.log(winChances(racers, race, model).get(winner) + 1e-9), 0) / looks.length"""
FIT_FACTORS = (2, 1.4, 1.15)
BANDS = 10


def looks_at(name: str, boards: int) -> list[Look]:
    seeds = [f"{name}-{number}" for number in range(boards)]
    return [
        {**look, "winner": race["winner"], "groups": race["groups"]}
        for race in races(seeds)
        for look in race["looks"]
    ]


@contextmanager
def model_page() -> Iterator[Page]:
    source = (resource_folder("client") / "game/standing/chance.js").read_text("utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_FLAGS)
        page = browser.new_page()
        page.evaluate(LOAD, source)
        yield page


def show(page: Page, looks: list[Look]) -> None:
    page.evaluate("(text) => { window.looks = JSON.parse(text); }", json.dumps(looks))


def fit(page: Page, model: dict[str, float]) -> dict[str, float]:
    """Moves one figure at a time, by ever smaller steps, for as long as that helps."""
    least = page.evaluate(LOG_LOSS, model)
    for factor in FIT_FACTORS:
        settled = False
        while not settled:
            settled = True
            for name in list(model):
                for step in (factor, 1 / factor):
                    trial = {**model, name: float(f"{model[name] * step:.2g}")}
                    if (loss := page.evaluate(LOG_LOSS, trial)) < least - 1e-4:
                        model, least, settled = trial, loss, False
                        break
    return model


def baseline(weight: Callable[[int, int], float]) -> Callable[[Look], list[float]]:
    """Shares the win among those who still play, by their count and the leader's."""

    def predict(look: Look) -> list[float]:
        counts = [
            racer["curve"][-1][1] if racer["state"] == "playing" else 0 for racer in look["racers"]
        ]
        weights = [weight(count, max(counts)) if count else 0 for count in counts]
        return [each / sum(weights) for each in weights]

    return predict


BASELINES = {
    "Even chances": baseline(lambda count, most: 1),
    "By cells opened": baseline(lambda count, most: count),
    "The leader wins": baseline(lambda count, most: count == most),
}


def outcomes(look: Look, chances: list[float]) -> list[tuple[float, bool]]:
    won = [racer["id"] == look["winner"] for racer in look["racers"]]
    return list(zip(chances, won, strict=True))


def print_scores(looks: list[Look], predicted: list[list[float]]) -> None:
    scores = defaultdict(list)
    for look, chances in zip(looks, predicted, strict=True):
        forecasts = [chances, *(predict(look) for predict in BASELINES.values())]
        briers = [sum((p - won) ** 2 for p, won in outcomes(look, each)) for each in forecasts]
        for group in enumerate(["all", *look["groups"]]):
            scores[group].append(briers)
    print(f"| Brier score | Looks | Model | {' | '.join(BASELINES)} |\n{'|---' * 6}|")
    for (_, name), rows in sorted(scores.items()):
        means = [f"{fmean(column):.3f}" for column in zip(*rows, strict=True)]
        print(f"| {name.strip()} | {len(rows)} | {' | '.join(means)} |")


def print_reliability(looks: list[Look], predicted: list[list[float]]) -> None:
    groups = ["equal", "unequal", "freeze", "out"]
    bands = defaultdict(list)
    for look, chances in zip(looks, predicted, strict=True):
        for chance, won in outcomes(look, chances):
            bands[min(BANDS - 1, int(chance * BANDS))].append((chance, won, look["groups"]))
    print(f"\n| Chance | Forecasts | Mean | Won | {' | '.join(groups)} |\n{'|---' * 8}|")
    for band, rows in sorted(bands.items()):
        columns: list[list[float]] = [
            [chance for chance, _, _ in rows],
            [won for _, won, _ in rows],
        ]
        columns += [[won for _, won, among in rows if group in among] for group in groups]
        shares = " | ".join(f"{fmean(column):.0%}" if column else "" for column in columns)
        print(f"| {band / BANDS:.0%} to {(band + 1) / BANDS:.0%} | {len(rows)} | {shares} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=20, help="of each level, to check on")
    parser.add_argument("--fit", type=int, default=0, metavar="BOARDS", help="to fit on first")
    options = parser.parse_args()
    with model_page() as page:
        model = page.evaluate("MODEL")
        if options.fit:
            # Looks at one race are much alike, so a part of them fits as well, and sooner.
            show(page, looks_at("fit", options.fit)[::5])
            model = fit(page, model)
        print(f"{json.dumps(model)}\n", flush=True)
        looks = looks_at("check", options.boards)
        show(page, looks)
        predicted = page.evaluate(PREDICT, model)
    print_scores(looks, predicted)
    print_reliability(looks, predicted)


if __name__ == "__main__":
    main()
