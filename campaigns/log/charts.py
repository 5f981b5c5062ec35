"""A tally as a small bar chart, with its verdict in plain words."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns.log.luck import ALARMING, FEWEST, Tally

WIDTH, HEIGHT = 300, 80


@dataclass
class Column:
    name: str
    tick: str
    seen: int
    fair: float
    x: int
    middle: int
    top: int
    width: int
    height: int


@dataclass
class Chart:
    tally: Tally
    columns: list[Column]
    fair_line: str
    verdict: str
    words: str


def draw(tally: Tally, charts: int) -> Chart:
    bars = tally.bars
    step = WIDTH / len(bars)
    scale = HEIGHT / max(max(bar.seen, bar.fair * 1.5) for bar in bars)
    columns, line = [], []
    for index, bar in enumerate(bars):
        height, left = round(bar.seen * scale), index * step
        name = str(bar.low) if bar.low == bar.high else f"{bar.low}–{bar.high}"
        columns.append(
            Column(
                name=name,
                tick=name if bar.low == bar.high else f"≤{bar.high}",
                seen=bar.seen,
                fair=bar.fair,
                x=round(left + step * 0.12),
                middle=round(left + step / 2),
                top=HEIGHT - height,
                width=round(step * 0.76),
                height=height,
            )
        )
        line.append(f"M{left:.1f} {HEIGHT - bar.fair * scale:.1f}h{step:.1f}")
    verdict = tally.verdict(charts)
    return Chart(tally, columns, "".join(line), verdict, _words(tally, verdict))


def _words(tally: Tally, verdict: str) -> str:
    if verdict == "few":
        return _("Too few throws to say anything: it takes at least %(n)s.") % {"n": FEWEST}
    if verdict == "usual":
        return _("The gap means nothing. A fair die strays this far about %(n)s times in 100.") % {
            "n": min(99, round(tally.chance * 100))
        }
    if verdict == "streak":
        return _(
            "A streak. A fair die strays this far about once in %(n)s, so with many players and"
            " dice it happens to someone. It says nothing about the next roll."
        ) % {"n": int(float(f"{1 / tally.chance:.1g}"))}
    return _(
        "This is hard to put down to luck: fair dice give a page like this less than once in"
        " %(n)s. Hidden rolls can skew it: if the GM sees the same, tell whoever runs the site."
    ) % {"n": round(1 / ALARMING)}
