"""Whole fights of whatever anyone might do, through the services, checked after every step."""

import os
import random
from collections import Counter
from datetime import timedelta

import pytest
from django.http import QueryDict
from django.template.loader import render_to_string
from django.test import RequestFactory
from django.utils import timezone
from msgspec.structs import replace

from campaigns import rolls
from campaigns.locking import Declined, writing
from campaigns.models import Card
from campaigns.story.posting import Draft
from characters import creation
from characters.armoury import foes_of
from combat import actions, composer, corrections, moderation, mustering, questions, turns
from combat.models import Fallback, Pace
from combat.panel import goings_in, panel_context
from combat.tasks import sweep_deadlines
from rules import autopilot, views
from rules import commands as c
from rules.storage import load_command
from rules.values import Refusal
from tests.cast import Table

SEEDS = range(int(os.environ.get("TIRADA_TEST_SEEDS", 2)))


class Chaos:
    def __init__(self, system, seed, time_machine):
        self.table = table = Table(system)
        self.chance, self.time_machine = random.Random(seed), time_machine
        self.game, self.gm = table.campaign.game, table.viewer(table.gm)
        self.written = []
        pick = self.chance.choice
        Pace.objects.create(
            campaign=table.campaign,
            moderated=seed % 3 == 2,
            npcs_automatic=pick([True, False]),
            unapproved_go_through=pick([True, False]),
        )
        players = (table.ana, table.bea, table.ana)
        party = [
            table.sheet(f"PC {n}", p, **pick(self.game.recruits)) for n, p in enumerate(players)
        ]
        for sheet in table.campaign.sheets.all():
            sheet.standing = {f.key: pick(f.choices).value for f in self.game.standing}
            sheet.save()
        foes = [table.sheet(f"Foe {n}", **pick(self.game.foes).values) for n in range(3)]
        table.fight(*party, *foes, distance=pick([1, 8, 20]), mapped=seed % 4 != 3)

    def owner(self, bout, uid):
        return self.table.viewer(bout.persona(uid).player or self.table.gm)

    def order(self, bout):
        actor = self.chance.choice(bout.state.acting * 3 + bout.state.order)
        ahead = views.as_if_their_turn(bout.state, actor.id)
        whim = autopilot.improvise(ahead, actor.id, self.chance)
        acts = [whim] if whim and self.chance.random() < 0.4 else autopilot.plan(ahead, actor.id)
        intent = actions.Intent(
            actor.id,
            acts[: actions.MOST_ACTS],
            keep_turn=self.chance.random() < 0.1,
            fallback=self.chance.choice(Fallback.values),
            plea=self.chance.random() < 0.05,
        )
        body = f"<p>Text {len(self.written)}.</p>"
        draft = Draft(body=body, persona=actor.id)
        actions.submit(self.owner(bout, actor.id), self.table.scene, draft, intent)
        self.written.append(body)

    def answer(self, bout):
        for question in bout.state.questions[:1]:
            choice = self.chance.choice(question.choices).value
            questions.answer(self.owner(bout, question.owner), question.owner, choice)

    def fate(self, bout):
        for card in Card.objects.filter(amendable=True)[:1]:
            roll = self.chance.choice(
                [e.roll for e in rolls.events_of(card) if e.roll and e.roll.offers]
            )
            questions.amend(self.gm, card.uid, roll.key, self.chance.choice(roll.offers))

    def judge(self, bout):
        waiting = self.table.campaign.orders.filter(status="unapproved")
        for order in waiting:
            if self.chance.random() < 0.8:
                moderation.approve(self.gm, order.uid, self.chance.choice([0, 10]))
            else:
                moderation.send_back(self.gm, order.uid, "No.")

    def rewind(self, bout):
        if not (deeds := list(corrections.within_reach(bout))):
            return
        deed = self.chance.choice(deeds)
        act = load_command(deed.command)
        if isinstance(act, c.Act) and self.chance.random() < 0.7:
            changed = replace(act, modifier=self.chance.choice([-60, -5, 5, 60]))
            corrections.correct(bout, deed, changed, self.table.gm, "Because.")
        else:
            corrections.undo(bout, deed, self.table.gm, "Because.")
        turns.carry_on(bout)

    def direct(self, bout):
        uid = self.chance.choice(bout.state.actors).id
        commands = [c.EndTurn(), c.NextRound(), c.Skip(uid), c.Reveal(uid), c.Place(uid, "at:3,3")]
        commands += [c.Leave(uid)] * (len(bout.sheets) > 4)
        mustering.direct(self.gm, bout, self.chance.choice(commands))

    def reinforce(self, bout):
        hidden = self.chance.random() < 0.5
        foe = self.chance.choice(foes_of(self.table.campaign))
        (sheet,) = creation.spawn(self.gm, foe, 1, hidden=hidden)
        mustering.join(self.gm, bout, [mustering.Entrant(sheet.persona.uid, hidden=hidden)], 6)

    def wait(self, bout):
        self.time_machine.shift(timedelta(hours=self.chance.choice([13, 49])))
        sweep_deadlines()

    def look(self, bout):
        uid = self.chance.choice(list(bout.sheets))
        viewer = self.owner(bout, uid)
        panel = panel_context(viewer, self.table.scene, goings_in(self.table.scene))
        data = QueryDict(f"a-0={self.chance.choice(list(self.game.actions))}")
        picker = composer.context(viewer, self.table.scene, uid, data, bout)
        for template, context in ("combat/panel.html", panel), ("combat/picker.html", picker):
            assert "@" not in render_to_string(template, context, RequestFactory().get("/"))

    def step(self):
        moves = [self.order] * 10 + [self.answer] * 5 + [self.judge] * 3 + [self.look] * 2
        moves += [self.fate, self.fate, self.rewind, self.rewind, self.direct, self.wait]
        moves += [self.reinforce] * (len(self.table.bout.sheets) < 8)
        try:
            with writing(self.table.campaign):
                self.chance.choice(moves)(self.table.bout)
        except (Refusal, Declined):
            pass

    def check(self):
        campaign, bout = self.table.campaign, self.table.bout
        assert bout.log().last().after in (bout.fight.state, None), "an old one keeps no state"
        assert set(bout.sheets) >= {actor.id for actor in bout.state.order}
        for actor in bout.state.order:
            assert bout.sheets[actor.id].load().sheet == actor.sheet
        on_cards = Counter()
        for card in campaign.cards.filter(undone=False):
            thrown = [event.roll for event in rolls.events_of(card) if event.roll]
            replaced = {roll.replaces for roll in thrown}
            on_cards.update((card.pk, r.key, r.total) for r in thrown if r.key not in replaced)
        in_log = campaign.rolls.filter(voided=None)
        assert Counter((r.card_id, r.thrown["key"], r.thrown["total"]) for r in in_log) == on_cards
        # A fight that is waiting is waiting for somebody.
        assert campaign.waits.exists()

    def check_no_text_is_lost_or_doubled(self):
        posted = self.table.scene.posts.exclude(body="").values_list("body", flat=True)
        kept = [order.draft.get("body") for order in self.table.campaign.orders.all()]
        assert sorted([*posted, *filter(None, kept)]) == sorted(self.written)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", ["deathwatch", "extincion"])
def test_log_state_sheets_and_rolls_always_agree(db, dice, time_machine, system, seed):
    time_machine.move_to(timezone.now(), tick=False)
    dice(seed)
    chaos = Chaos(system, seed, time_machine)
    for _ in range(70):
        chaos.step()
        chaos.check()
    table = chaos.table
    with writing(table.campaign):
        mustering.end(chaos.gm, table.bout, Draft())
    while table.campaign.fights.filter(ended=None).exists():
        with writing(table.campaign):
            chaos.answer(table.bout)
    chaos.check_no_text_is_lost_or_doubled()
    assert not table.campaign.sheets.exclude(fight="").exists()
