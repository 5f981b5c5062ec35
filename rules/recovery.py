"""Story time passing outside a fight."""

import heapq

from rules.commands import Elapse
from rules.play import Fighter, Play
from rules.state import S
from rules.values import Refusal


def elapse(play: Play[S], command: Elapse) -> None:
    """Apply what falls due in the order it does, so one long jump equals many short ones."""
    if play.fight is not None:
        raise Refusal("not_in_a_fight")
    if command.seconds < 0 or any(seconds < 0 for seconds in command.behind.values()):
        raise Refusal("time_runs_forward")
    ends = {
        me.id: me.actor.time + command.seconds + command.behind.get(me.id, 0) for me in play.present
    }
    queue: list[tuple[int, str]] = []

    def schedule(me: Fighter[S]) -> None:
        due = play.game.due(me.actor, play.options)
        if due is not None and due <= ends[me.id]:
            # Everyone's clock ends at the same instant, so counting back from it orders them.
            heapq.heappush(queue, (max(due, me.actor.time) - ends[me.id], me.id))

    for me in play.present:
        schedule(me)
    while queue:
        before_end, actor_id = heapq.heappop(queue)
        me = play.fighters[actor_id]
        me.mark(time=ends[actor_id] + before_end)
        was = me.actor
        play.game.fall_due(play, me)
        if me.actor == was:
            raise RuntimeError(f"{play.game.key} announced something due and changed nothing")
        schedule(me)
    for me in play.present:
        me.mark(time=ends[me.id])
