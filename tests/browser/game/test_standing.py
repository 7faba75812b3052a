"""The gap, the lead, the chance of winning and the initials, as pure functions in the page."""

from random import Random

import pytest

LOAD = """async () => {
  const main = document.querySelector("script[type=module][src]").src;
  const standing = ["chance", "gap", "lead"].map((name) => `game/standing/${name}`);
  for (const path of [...standing, "ui/initials"]) {
    Object.assign(window, await import(new URL(`${path}.js`, main)));
  }
}"""
CHANCES = "(cases) => cases.map(([racers, race]) => [...winChances(racers, race).values()])"
LEADERS = """(steps) => {
  const lead = new Lead(216);
  return steps.map(([nowMs, ...racers]) => {
    lead.update(racers.map(([opened, state], seat) => ({ id: "ab"[seat], opened, state })), nowMs);
    return [lead.leader, lead.changes];
  });
}"""


@pytest.fixture
async def page(embedded, open_tab):
    tab = await open_tab(f"{embedded.url}/nowhere")
    await tab.page.evaluate(LOAD)
    return tab.page


def racer(seat, opened, state="playing", freezes=(), at_ms=1000):
    curve = [[0, 10], [at_ms, opened]]
    return {"id": str(seat), "state": state, "curve": curve, "freezes": list(freezes)}


def random_race(random):
    safe, now_ms = random.choice([71, 216, 381, 8000]), random.randrange(1000, 300_000)
    puts_out = random.random() < 0.5
    states = ["playing", "playing", "resigned", "out" if puts_out else "playing"]
    racers = []
    for seat in range(random.choice([2, 3, 8, 50])):
        thaw_ms = random.randrange(now_ms + 9000)
        freezes = [[max(0, thaw_ms - 9000), thaw_ms]] * (not puts_out and random.random() < 0.5)
        state = random.choice(states) if seat else "playing"
        racers.append(racer(seat, random.randrange(10, safe - 5), state, freezes))
    return racers, {"nowMs": now_ms, "safeCells": safe, "minesPutOut": puts_out}


async def test_chances_add_up_leave_out_the_beaten_and_never_fall_with_progress(page):
    random = Random(1)
    cases = [random_race(random) for _ in range(200)]
    further = [
        ([racer(0, first["curve"][-1][1] + 4, freezes=first["freezes"]), *rest], race)
        for (first, *rest), race in cases
    ]
    before, after = [await page.evaluate(CHANCES, each) for each in (cases, further)]
    for (racers, _), chances, later in zip(cases, before, after, strict=True):
        assert sum(chances) == pytest.approx(1)
        assert min(chances) >= 0
        assert later[0] >= chances[0] - 1e-9
        most = max(each["curve"][-1][1] for each in racers if each["state"] != "resigned")
        for each, chance in zip(racers, chances, strict=True):
            passed = each["state"] == "out" and each["curve"][-1][1] < most
            if passed or each["state"] == "resigned":
                assert chance == 0


async def test_chances_follow_freezes_finishes_and_the_ranking_of_those_who_are_out(page):
    race = {"nowMs": 20_000, "safeCells": 216}
    level, frozen, finished, unpassed, deserted = await page.evaluate(
        CHANCES,
        [
            ([racer(0, 200), racer(1, 200)], race),
            ([racer(0, 200, freezes=[[19_000, 28_000]]), racer(1, 200)], race),
            ([racer(0, 216, "cleared", at_ms=9000), racer(1, 216, "cleared"), racer(2, 215)], race),
            ([racer(0, 150, "out"), racer(1, 50)], race | {"minesPutOut": True}),
            ([racer(0, 150, "resigned"), racer(1, 50, "resigned")], race),
        ],
    )
    assert level == pytest.approx([0.5, 0.5])
    assert frozen[0] < 0.2
    assert finished == [0, 1, 0]
    assert 0.05 < unpassed[0] < 0.5
    assert deserted == [0, 0]


async def test_the_gap_is_the_time_since_the_leader_passed_that_count(page):
    curve = [[0, 10], [2000, 30], [5000, 60]]
    gaps = "(curve) => [10, 29, 30, 60, 70].map((opened) => gapMs(curve, opened, 8000))"
    assert await page.evaluate(gaps, curve) == [6000, 6000, 3000, 0, 0]


async def test_the_lead_passes_only_to_one_who_stays_clearly_in_front(page):
    def step(now_ms, first, second, state="playing"):
        return [now_ms, [first, "playing"], [second, state]]

    story = [
        (step(0, 10, 10), [None, 0]),
        (step(1000, 30, 10), [None, 0]),
        (step(2000, 30, 10), ["a", 0]),
        (step(3000, 30, 32), ["a", 0]),
        (step(9000, 30, 33), ["a", 0]),
        (step(10_000, 30, 50), ["a", 0]),
        (step(10_500, 50, 50), ["a", 0]),
        (step(11_000, 50, 70), ["a", 0]),
        (step(12_000, 50, 70), ["b", 1]),
        (step(12_100, 50, 70, "resigned"), ["a", 2]),
    ]
    steps, expected = zip(*story, strict=True)
    assert await page.evaluate(LEADERS, steps) == list(expected)


async def test_initials_tell_any_names_apart(page):
    family = "\N{MAN}\N{ZERO WIDTH JOINER}\N{WOMAN}\N{ZERO WIDTH JOINER}\N{GIRL}"
    rooms = [
        {"host": "H", "Medium Bot": "MB", "night_owl": "NO", "[x]": "X", "!!!": "!"},
        {"Amber": "Am", "Alpha": "Ap", "Alder": "Al", "Birch": "B"},
        {"Guest 4821": "G48", "Guest 4177": "G4", "Guest 9000": "G9"},
        {
            "ёж": "Ё",
            "地雷": "地",
            "لغم": "ل",
            "किला": "कि",
            "e\N{COMBINING ACUTE ACCENT}x": "E\u0301",
        },
        {family: family, "\N{BOMB} squad": "\N{BOMB}S", "ßig": "ß"},
    ]
    for room in rooms:
        for names in (list(room), list(room)[::-1]):
            labels = await page.evaluate("(names) => initialsOf(names)", names)
            assert dict(zip(names, labels, strict=True)) == room
    for names in (["A"] * 50, [f"Guest {4000 + number}" for number in range(50)]):
        labels = await page.evaluate("(names) => initialsOf(names)", names)
        assert len(set(labels)) == 50
        assert max(map(len, labels)) == 3
