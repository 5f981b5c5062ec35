from pathlib import Path

import pytest
import yaml

from rules import games, scenario
from tests.rules.conformance import assert_event_worded, assert_worded

TESTS = Path(__file__).parent.parent
FILES = sorted(TESTS.rglob("scenarios/**/*.yaml"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_scenario(path):
    for document in yaml.safe_load_all(path.read_text(encoding="utf-8")):
        script = scenario.read(document)
        game = games.get(script.system)
        assert any(step.expect != scenario.Expect() for step in script.steps), script.title
        for number, played in enumerate(scenario.play(script), start=1):
            assert not played.failures, f"{script.title}, step {number} ({played.step.do})"
            for event in played.events:
                assert_event_worded(game, event)
            if played.refusal:
                assert_worded(game, played.refusal.phrase)
