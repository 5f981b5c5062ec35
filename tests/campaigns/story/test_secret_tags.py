"""Whatever looks like a secret reaches only its addressee, or stops the post."""

import pytest

from campaigns.locking import writing
from campaigns.models import Post
from campaigns.story.writing.posting import Draft, publish
from tests.campaigns.story.pages import bodies, errors


@pytest.fixture
def kai(cast):
    return cast.persona("Kai", cast.bea)


@pytest.mark.parametrize(
    "secret",
    [
        "[whisper=Kai]%s[/whisper]",
        "[nota=Kai]%s[/nota]",
        "[Susurro a Kai]%s[/susurro]",
        "[secreto para kai]%s[/secreto]",
        "[hide='Kai']%s[/hide]",
        "[pm=@bea]%s[/pm]",
        "[Secret to Kai: %s]",
        "[Nota para Kai y el DJ: %s]",
        "[Secret for [b]Kai[/b]: %s]",
    ],
)
def test_a_secret_in_either_language_goes_to_its_addressee(cast, kai, send, read, secret):
    send(cast.gm, body=f"The hatch opens. {secret % 'The pilot is lying.'} Nobody moves.")
    assert bodies(read(cast.bea)) == ["The hatch opens. Nobody moves.", "The pilot is lying."]
    assert bodies(read(cast.ana)) == ["The hatch opens. Nobody moves."]


@pytest.mark.parametrize("names", ["ana;bea", "Íñigo; Bruna;", "ana and bea", "Iñigo y Bruna"])
def test_several_names_get_one_private_post(cast, send, names):
    send(cast.gm, body=f"The lamp dies. [private={names}]You two hear breathing.[/private]")
    secret = Post.objects.get(private=True)
    assert set(secret.recipients.all()) == {cast.inigo, cast.bruna}


def test_the_gm_can_be_named_by_username(cast, send, read):
    cast.gm.username = "Carlos"
    cast.gm.save()
    send(cast.ana, body="Río. [nota=carlos]Miento.[/nota]")
    assert (bodies(read(cast.gm)), bodies(read(cast.bea))) == (["Río.", "Miento."], ["Río."])


@pytest.mark.parametrize("field", ["body", "notes", "label"])
def test_what_may_be_a_secret_stops_the_post(cast, kai, send, field):
    cast.persona("Hermano Álvaro", cast.ana)
    published = []
    for typed in (
        "[hide]x[/hide]",
        "[hide]x",
        "[oculto]x[/oculto]",
        "[hide=10]x[/hide]",
        "[Secret: x]",
        "[Secreto del piloto: x]",
        "[Secret to Kay: x]",
        "[Secret to Kai: x",
        "[Secret to Kai:] x",
        "[Secret to Kai: x [sic] y]",
        "[whisper Kai]x",
        '[whisper user="Kai"]x',
        "[Nota a Kai: x]",
        "[Note: Kai]x",
        "[Kai]x[/Kai]",
        "[Kai: x]",
        "[@bea] x",
        "[Solo para Álvaro] x",
        "[Kai only] x",
        "[For Kai's eyes only: x]",
        "[psst=Kai]x[/psst]",
        "[psst Kai]x[/psst]",
        "[privte=Bruna]x[/privte]",
        "[ooc=Kai]x[/ooc]",
        "[to=spectator]x",
        "[gm]x[/gm]",
        "[Sólo DJ: x]",
        "[spoiler=Kai]x[/spoiler]",
        "[spoiler=Solo para el director]x[/spoiler]",
    ):
        if not errors(send(cast.ana, **{"body": "a", "formula": "d6", field: typed})):
            published.append(typed)
    assert published == [] and not Post.objects.exists()


def test_other_brackets_are_posted_as_typed(cast, kai, send, read):
    cast.persona("Acechador", hidden=True)
    cast.persona("The Pilot")
    typed = (
        "[sic] [1] [...] [Kai nods] [secret door] [Note: back on Monday] [Nota del DJ: llueve] "
        "[the] [notebook] [Acechador] [x=Acechador] [hide a knife] [quote=Kai] [only"
    )
    assert not errors(send(cast.ana, body=typed))
    quoted = "[quote=Kai]a[/quote][spoiler=Kai's past]b[/spoiler]"
    assert not errors(send(cast.ana, body=quoted))
    assert bodies(read(cast.bea))[0] == typed


@pytest.mark.parametrize("body", ["<p>a [hide]x[/hide] [hide]</p>", "<p>a [Kai: x]</p>"])
def test_a_waiting_draft_that_would_be_stopped_now_goes_to_the_gm_whole(cast, kai, body):
    with writing(cast.campaign):
        publish(cast.scene, cast.ana, cast.inigo, Draft(body, formula="1d6"))
    assert list(Post.objects.values_list("body", "private")) == [("", False), (body, True)]
