import pytest

from benchmarks import load
from benchmarks.stack import has_servers
from tests.needs import needs

pytestmark = pytest.mark.standalone


@pytest.mark.parametrize("embedded", [True, False], ids=["one process", "production"])
def test_a_short_rush_loses_nothing_and_meets_no_error(django_db_blocker, capsys, embedded):
    needs(embedded or has_servers(), "PostgreSQL and Redis installed")
    with django_db_blocker.unblock():
        assert load.run(campaigns=4, seconds=120, pause=0.05, embedded=embedded, most=25) == []
    assert ", 0 rolls made" not in capsys.readouterr().out
