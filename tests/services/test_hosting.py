"""What docker-compose.yml runs and checks, as plain processes."""

import json

import pytest
from django.urls import reverse

from benchmarks.players import fetch
from benchmarks.stack import COMPOSE, Stack, eventually

pytestmark = pytest.mark.standalone

SITE = "https://tirada.example"


def healthy(stack, service):
    return stack.run(COMPOSE[service]["healthcheck"]["test"][1:]).returncode == 0


def test_each_health_check_fails_until_its_service_runs(stack):
    services = ("web", "worker", "beat")
    assert not any(healthy(stack, service) for service in services)
    stack.start(*services)
    for service in services:
        eventually(lambda service=service: healthy(stack, service), f"{service} to be healthy")
    assert fetch(stack.ports["web"], "/static/css/tirada.css").status == 200
    stack.stop(*services)


def test_behind_a_tls_proxy_only_the_health_check_is_plain_http(stack, monkeypatch):
    monkeypatch.setitem(stack.environment, "TIRADA_URL", SITE)
    stack.start("web")
    port, login = stack.ports["web"], reverse("account_login")
    assert json.loads(fetch(port, "/healthz").text)["database"] == "ok"
    assert fetch(port, login, Host="tirada.example").status == 301
    proxied = {"X_Forwarded_Proto": "https", "Origin": SITE}
    assert fetch(port, login, {"login": "ana"}, Host="tirada.example", **proxied).status == 200
    assert fetch(port, login, Host="other.example", **proxied).status == 400
    stack.stop("web")


def test_serve_runs_the_jobs_through_redis_too(stack):
    stack.start("serve")
    since = stack.run("tirada manage shell -c 'Pulse.objects.all().delete()'")
    assert since.returncode == 0
    eventually(lambda: "running" in fetch(stack.ports["web"], "/healthz").text, "a sweep")
    stack.stop("serve")


def test_the_deployment_checks_find_nothing():
    with Stack(embedded=True) as site:
        done = site.run("tirada manage check --deploy --fail-level WARNING", TIRADA_URL=SITE)
    assert done.returncode == 0, done.stderr


def test_migrations_run_once_and_no_password_has_a_default():
    for name in ("web", "worker", "beat"):
        waits = COMPOSE[name]["depends_on"]["migrate"]
        assert waits == {"condition": "service_completed_successfully"}
    settings = [pair for each in COMPOSE.values() for pair in each.get("environment", {}).items()]
    passwords = [value for name, value in settings if "PASSWORD" in name]
    assert passwords
    assert all(value.startswith("${POSTGRES_PASSWORD:?") for value in passwords)
