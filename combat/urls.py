from django.urls import URLPattern, URLResolver, include, path

from combat.pages import acting, asking, corrections, dashboard, mustering, npcs, party

scene = [
    path("post/", acting.post, name="compose"),
    path("action/", acting.redraw_picker, name="redraw_picker"),
    path("fight/", acting.panel, name="fight_panel"),
]
fight = [
    path("direct/", dashboard.direct, name="direct"),
    path("npcs/", npcs.npc_turns, name="npc_turns"),
    path("npcs/<slug:persona>/", npcs.redraw_turn, name="redraw_turn"),
    path("add/", mustering.reinforce, name="reinforce"),
    path("end/", mustering.end_fight, name="end_fight"),
    path("log/", corrections.fight_log, name="fight_log"),
    path("log/<slug:card>/undo/", corrections.undo, name="undo"),
    path("log/<slug:card>/correct/", corrections.correct, name="correct"),
]
campaign: list[URLPattern | URLResolver] = [
    path("dashboard/", dashboard.dashboard, name="dashboard"),
    path("party/", party.whole_party, name="whole_party"),
    path("pace/", mustering.pace, name="pace"),
    path("fights/new/", mustering.new_fight, name="new_fight"),
    path("fights/<slug:fight>/", include(fight)),
    path("orders/approve/", dashboard.approve_all, name="approve_all"),
    path("orders/<slug:order>/", acting.edit_order, name="edit_order"),
    path("orders/<slug:order>/withdraw/", acting.withdraw_order, name="withdraw_order"),
    path("orders/<slug:order>/judge/", dashboard.judge_order, name="judge_order"),
    path("tests/ask/", asking.ask_test, name="ask_test"),
    path("tests/<slug:test>/", acting.roll_asked, name="roll_asked"),
    path("cards/<slug:card>/noted/", dashboard.note_alert, name="note_alert"),
    path("cards/<slug:card>/amend/", acting.amend, name="amend"),
    path("sheet/<slug:persona>/act/", acting.act_as, name="act_as"),
    path("sheet/<slug:persona>/answer/", acting.answer, name="answer"),
    path("sheet/<slug:persona>/edit-in-fight/", corrections.edit_fighter, name="edit_fighter"),
]
urlpatterns = [
    path("s/<slug:scene>/", include(scene)),
    path("c/<slug:campaign>/", include(campaign)),
]
