"""Play fights on autopilot. Needs no database."""

import json
import random
import time
from argparse import ArgumentParser, Namespace
from collections import Counter

from rules import autopilot, games, rounds
from rules.commands import Act
from rules.dice import Seeded
from rules.state import FOES, PARTY
from tirada import cli


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--system", required=True, choices=sorted(games.registry()))
    parser.add_argument("--fights", type=cli.count, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")


def run(args: Namespace) -> None:
    game, seeds = games.get(args.system), random.Random(args.seed)
    wins = Counter({PARTY: 0, FOES: 0})
    fights, finished, actions = args.fights, 0, 0
    began = time.perf_counter()
    for _ in range(fights):
        state = autopilot.skirmish(game, seeds.getrandbits(64))
        for outcome in autopilot.fight(state, Seeded(seeds.getrandbits(64)), seeds):
            state = outcome.state
            actions += isinstance(outcome.command, Act) and not outcome.resumed
        standing = rounds.sides_standing(game, state)
        if len(standing) < 2:
            finished += 1
            wins.update(standing)
    seconds = round(time.perf_counter() - began, 3)
    report = {"fights": fights, "finished": finished, "actions": actions, "seconds": seconds}
    if args.json:
        print(json.dumps(report | {"wins": dict(wins)}))
    else:
        print("\n".join(f"{name}: {value}" for name, value in report.items()))
        print("wins:", ", ".join(f"{side} {count}" for side, count in wins.items()))
