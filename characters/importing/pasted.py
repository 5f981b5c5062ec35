"""A sheet as it is written in a forum post: headings and values, in any order and layout."""

import re
from collections import Counter
from dataclasses import dataclass

from django.conf import settings
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from campaigns.locking import Declined
from characters.importing.entries import Entry, Gatherer
from characters.importing.headings import NAME, Target, Vocabulary
from characters.importing.text import brief, tidy
from rules.fields import Field

_MARKUP = re.compile(
    r"\[/?(?:[biuh*]|center|code|color|font|list|quote|size|spoiler|table)(?:=[^\]\n]{0,60})?\]"
    r"|\*\*|__|`",
    re.I,
)
_BULLET = re.compile(r"^(?:[-–—*•·>#]+ *)+")
_WORD = re.compile(r"[^\W\d_]+")
_START = re.compile(r"(?<![\w(])[^\W\d_]")
_GAP = re.compile(r"(?: ?\([^\W\d]{1,4}\))?[ .×]*([:=：\t|]?)[ \t]*")
_BREAK = re.compile(r"[|;\t]|,(?!\d)")
_OTHER = re.compile(r"(?<=\d) +(?=[^\W\d_]{2}|\()")
_SEPARATORS = " \t|;,/·•"
_LONGEST_HEADING = 6
"""In words."""


@dataclass
class Pasted:
    entry: Entry
    unread: list[str]
    """Whatever was not understood."""


@dataclass
class _Heading:
    target: Target
    start: int
    end: int
    """Where its value begins."""
    marked: bool
    """By a colon, or the like."""

    @property
    def wordy(self) -> bool:
        return self.target.leaf.kind in ("text", "rows") or self.target.names_row


def read(text: str, words: Vocabulary) -> Pasted:
    if len(text) > (limit := settings.LIMITS["post_characters"]):
        shown = number_format(limit, force_grouping=True)
        raise Declined(
            "sheet_too_long", _("A sheet can have %(limit)s characters at most."), limit=shown
        )
    plain = _MARKUP.sub("", tidy(text)).replace("[/td]", "|").replace("[/tr]", "\n")
    plain = re.sub(r"\[t[dr]\]", "", plain)
    plain = re.sub(" {2,}", "  ", plain)
    lines = [_BULLET.sub("", line.strip()).strip(" |") for line in plain.split("\n")]
    reader = _Reader(words)
    reader.take([line for line in lines if line.strip("-=_|: ") or not line])
    if not reader.understood:
        first = (NAME, *list(words.fields.values())[:2])
        examples = " | ".join(f"{words.name(each)}: …" for each in first)
        cause = _("Nothing in it looks like a sheet. Write it as “%(examples)s”.")
        raise Declined("not_a_sheet", cause, examples=examples)
    entry, unread = reader.gatherer.finish(), reader.unread
    if not entry.name and reader.title and len(reader.title) <= NAME.high:
        entry.name = " ".join(reader.title.split())
        unread = unread[1:]
    return Pasted(entry, [brief(each) for each in unread])


class _Reader:
    def __init__(self, words: Vocabulary) -> None:
        self.words, self.gatherer = words, Gatherer(words)
        self.unread: list[str] = []
        self.understood = False
        self.title = ""
        """A first line with no heading, which is the name if nothing else is."""
        self.open: Target | None = None
        """A heading whose value goes on in the next line."""
        self.last_list: Field | None = None
        self.slots: Counter[str] = Counter()

    def take(self, lines: list[str]) -> None:
        skip, filled = -1, [place for place, line in enumerate(lines) if line]
        for place, following in zip(filled, [*filled[1:], None], strict=False):
            if place == skip:
                continue
            if following and self.profile(lines[place], lines[following]):
                skip = following
            else:
                self.line(lines[place])

    def put(self, target: Target, text: str) -> None:
        key = target.field.key
        if target.names_row:
            self.last_list = target.field
            self.slots[key] += 1
        self.understood = True
        self.gatherer.put(target, text.strip(), self.slots[key] or 1)

    def profile(self, above: str, below: str) -> bool:
        """A line of headings over a line of values."""
        for pattern in (r" *[\t|;] *", r" {2,}", r"[ ,]+"):
            headings, values = re.split(pattern, above), re.split(pattern, below)
            if len(headings) == len(values) > 1 and any(map(str.isdigit, values)):
                targets = [self.words.find(heading) for heading in headings]
                if sum(map(bool, targets)) > len(targets) / 2 and not re.search(r"\d", above):
                    for heading, target, value in zip(headings, targets, values, strict=True):
                        if target:
                            self.put(target, value)
                        else:
                            self.unread.append(f"{heading} {value}")
                    self.open = None
                    return True
        return False

    def line(self, line: str) -> None:
        heading = self.heading_at(line, 0)
        if heading is None and self.open and not self.other_subject(line):
            self.put(self.open, line)
            self.open = self.open if self.open.names_row else None
            return
        self.open, at = None, 0
        heading = heading or self.next_heading(line, 0, marked=not re.search(r"\d", line))
        if heading is None and not (self.understood or self.unread) and ":" not in line:
            self.title = line
        while heading:
            self.leave(line[at : heading.start])
            following = self.next_heading(line, heading.end, marked=heading.wordy)
            at = following.start if following else len(line)
            value = line[heading.end : at].rstrip(_SEPARATORS + "-–" * bool(following))
            value = value or line[heading.end : at].strip(_SEPARATORS)
            rest = ""
            ends = re.compile(r"\|") if heading.wordy and not heading.target.names_row else _BREAK
            if not heading.target.names_row:
                cut = ends.search(value) or (not heading.wordy and _OTHER.search(value))
                value, rest = (value[: cut.start()], value[cut.end() :]) if cut else (value, "")
            if value.strip():
                self.put(heading.target, value if heading.wordy else value.rstrip(". "))
            self.leave(rest)
            if not following and (not value or (heading.target.names_row and line.endswith(","))):
                self.open = heading.target
            heading = following
        self.leave(line[at:])

    def other_subject(self, line: str) -> bool:
        """A line such as "Background: …" ends a list; "Claws: 1d10" is one of its entries."""
        if self.open and not self.open.names_row:
            return ":" in line or not (self.open.leaf.kind == "text" or len(line.split()) < 3)
        return bool(re.match(r"[^:(]{1,40}:(?! *[+-]?\d)", line))

    def leave(self, text: str) -> None:
        if text := text.strip(_SEPARATORS + ".-–"):
            self.unread.append(text)

    def next_heading(self, line: str, at: int, *, marked: bool) -> _Heading | None:
        """Inside words, only a heading with a colon, and outside brackets, begins something new."""
        depth, last = 0, at
        for start in _START.finditer(line, at):
            passed, last = line[last : start.start()], start.start()
            depth = max(0, depth + passed.count("(") - passed.count(")"))
            # After other words, it is the end of some other heading: "Mental strength 40".
            joined = last > at and re.search(r"[^\W\d_] $", line[max(0, last - 2) : last])
            found = None if depth else self.heading_at(line, last)
            if found is None or (joined and not (marked and at and found.marked)):
                continue
            if found.marked or not marked or re.search(r"[|\t]", passed):
                return found
        return None

    def heading_at(self, line: str, at: int) -> _Heading | None:
        """The longest heading that begins here and is followed by something like a value."""
        ends: list[int] = []
        reach = at
        while len(ends) < _LONGEST_HEADING and (word := _WORD.match(line, reach)):
            ends.append(word.end())
            gap = re.match(r"[ .'’-]{1,2}", line[word.end() : word.end() + 2])
            reach = word.end() + (gap.end() if gap else 0)
        for end in reversed(ends):
            target = self.words.find(line[at:end], self.last_list)
            if target and (gap := _GAP.match(line, end)):
                found = _Heading(target, at, gap.end(), bool(gap[1]))
                after = line[gap.end() : gap.end() + 3]
                numeric = re.match(r"[+-]?\d|d\d|du\d|[-–—](?: |$)", after, re.I)
                alone = at == 0 and not after and not target.column
                counts = not found.wordy or self.words.number_column(target.field)
                if found.marked or alone or (numeric and counts):
                    return found
        return None
