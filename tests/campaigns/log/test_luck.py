import random
from collections import Counter

import pytest
from bs4 import BeautifulSoup

from campaigns.log import luck
from campaigns.log.luck import Tally
from tests.campaigns.log.throwing import log, thrown, undo


@pytest.mark.parametrize(
    ("value", "freedom", "chance"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (11.070, 5, 0.05), (27.877, 9, 0.001), (30.144, 19, 0.05)],
)
def test_the_chi_square_tail_matches_the_printed_tables(value, freedom, chance):
    assert luck.chi_square_tail(value, freedom) == pytest.approx(chance, rel=0.001)


@pytest.mark.parametrize(("sides", "throws"), [(6, 25), (10, 200), (20, 60), (100, 300), (25, 100)])
def test_fair_dice_are_called_a_streak_about_one_time_in_twenty(sides, throws):
    source = random.Random(sides)
    tallies = [
        Tally(sides, Counter(source.choices(range(1, sides + 1), k=throws))) for _ in range(1000)
    ]
    verdicts = Counter(tally.verdict(charts=10) for tally in tallies)
    assert 25 <= verdicts["streak"] <= 75 and verdicts["alarming"] <= 1


def test_a_loaded_die_is_caught_even_with_a_fair_average():
    assert Tally(6, Counter({1: 60, 6: 60})).verdict(charts=10) == "alarming"
    assert Tally(100, Counter({99: 20})).verdict(charts=10) == "alarming"
    assert Tally(100, Counter({99: 19})).verdict(charts=10) == "few"


def test_each_die_that_was_thrown_counts_once(group):
    kai = group.persona("Kai", group.ana)
    log(
        group,
        thrown(60),
        thrown(60, key="test:0+plus_ten", replaces="test:0", rejudged=True),
        thrown(7, key="reroll", replaces="test:0+plus_ten"),
        by=kai,
    )
    corrected = log(group, thrown(33, target=30), by=kai)
    log(group, thrown(33, target=40), by=kai, card=corrected)
    undo(group, log(group, thrown(4, 4, sides=10), by=kai))
    found = luck.tallies(group.viewer(group.ana))["ana"]
    assert [(t.sides, t.faces) for t in found] == [(100, {60: 1, 7: 1, 33: 1}), (10, {4: 2})]


def test_the_page_counts_only_what_its_reader_sees(group, as_user):
    log(group, thrown(*[1, 2, 3, 4, 5, 6] * 5, sides=6), by=group.persona("Kai", group.ana))
    log(group, thrown(*[20] * 30, sides=20), audience="gm")

    def charts(user):
        page = as_user(user).get(f"/c/{group.campaign.uid}/luck/")
        return [each.text for each in BeautifulSoup(page.content, "html.parser").select("figure")]

    (fair,) = charts(group.bea)
    assert "30 throws" in fair and "Average 3.5" in fair and "The gap means nothing" in fair
    assert "hard to put down to luck" in charts(group.gm)[1]
