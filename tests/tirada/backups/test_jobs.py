import io
from datetime import timedelta

import pytest
import time_machine
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from campaigns.models import Campaign
from campaigns.story.writing import pictures
from tests.tirada.backups.campaign import contents, edited, packed
from tirada.backups import jobs
from tirada.backups.restoring import restore
from tirada.models import Job
from tirada.tasks import sweep_jobs


@pytest.fixture
def long_jobs(monkeypatch):
    monkeypatch.setattr(jobs, "SMALL_ROWS", -1)
    monkeypatch.setattr(jobs, "SMALL_BYTES", -1)


def upload(client, data, once="1"):
    form = {"file": SimpleUploadedFile("a.zip", data), "once": once}
    return client.post(reverse("restore"), form, follow=True)


def test_a_small_backup_is_ready_at_once_and_only_for_its_gm(group, backup, as_user):
    gm, url = as_user(group.gm), reverse("backup", args=[group.campaign.uid])
    file = reverse("job_file", args=[gm.post(url, follow=True).context["job"].uid])
    assert contents(gm.get(file).getvalue()) == contents(backup)
    assert as_user(group.ana).post(url).status_code == 404
    assert as_user(group.ana).get(file).status_code == 404
    group.campaign.members.filter(user=group.gm).update(role="player")
    assert gm.get(file).status_code == 404


def test_a_download_says_how_long_it_is_and_is_not_compressed_again(group, as_user):
    job = jobs.back_up(group.campaign, group.gm, "")
    url = reverse("job_file", args=[job.uid])
    response = as_user(group.gm).get(url, headers={"Accept-Encoding": "gzip"})
    assert response.getvalue() == job.file.read_bytes()
    assert response["Content-Length"] == str(job.file.stat().st_size)


@pytest.mark.parametrize("logged_in", [True, False])
def test_an_upload_far_over_the_limit_is_refused_before_it_is_read(group, as_user, logged_in):
    """It only claims its size: the test client fails if the server reads past what was sent."""
    client = as_user(group.gm if logged_in else None)
    form = {"file": SimpleUploadedFile("a.zip", b"PK")}
    refused = client.post(reverse("restore"), form, CONTENT_LENGTH=str(10 * 2**30))
    assert refused.status_code == 413
    assert "a backup 1.0\N{NO-BREAK SPACE}GB" in refused.text


def test_a_restore_sent_twice_makes_one_campaign(group, backup, as_user, tmp_path):
    client = as_user(group.outsider)
    for _ in range(2):
        assert "Bring the players back" in upload(client, backup).text
    assert group.outsider.memberships.get().role == "gm"
    assert not list((tmp_path / "jobs").iterdir())


def test_a_long_one_shows_its_progress(group, backup, as_user, long_jobs, monkeypatch):
    client = as_user(group.outsider)
    assert "<progress" in upload(client, backup).text
    assert "under way" in upload(client, backup, once="2").text
    url, shares = Job.objects.get().get_absolute_url(), []
    write = jobs._Gauge.__call__

    def watch(gauge, share):
        gauge.written = -1
        write(gauge, share)
        shares.append(jobs.percent(Job.objects.get()))

    monkeypatch.setattr(jobs._Gauge, "__call__", watch)
    sweep_jobs()
    sweep_jobs()
    assert shares == sorted(shares) and shares[0] < 5 and shares[-1] == 100
    assert client.get(url, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert Campaign.objects.count() == 2


def test_a_refusal_reaches_whoever_asked_in_their_language(group, backup, as_user, long_jobs):
    group.ana.language = "es"
    group.ana.save()
    client = as_user(group.ana)
    assert "no es una copia" in upload(client, b"hello").text
    upload(client, edited(backup, "rolls.jsonl", list.pop))
    sweep_jobs()
    assert "está dañada" in client.get(Job.objects.get().get_absolute_url()).text


def test_a_job_whose_worker_died_is_taken_up_again_but_not_for_ever(group, long_jobs):
    job = jobs.back_up(group.campaign, group.gm, "")
    Job.objects.update(attempts=1, due=timezone.now() + jobs.PATIENCE)
    sweep_jobs()
    assert not job.file.exists()
    with time_machine.travel(timezone.now() + jobs.PATIENCE * 2):
        sweep_jobs()
        assert job.file.exists()
        Job.objects.update(attempts=jobs.MOST_ATTEMPTS, due=timezone.now())
        sweep_jobs()
    assert "could not finish" in Job.objects.get().refusal


def test_the_server_keeps_one_backup_for_a_day(group, tmp_path, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        latest = [jobs.back_up(group.campaign, group.gm, once) for once in "ab"][-1]
    assert list((tmp_path / "jobs").iterdir()) == [latest.file]
    with (
        time_machine.travel(timezone.now() + timedelta(hours=25)),
        django_capture_on_commit_callbacks(execute=True),
    ):
        sweep_jobs()
    assert not latest.file.exists()


def test_progress_goes_by_size_so_that_it_does_not_stand_still_over_images(group):
    group.post(group.gm)
    for _ in range(3):
        Image.effect_noise((400, 400), 60).save(file := io.BytesIO(), "PNG")
        pictures.store(group.viewer(group.gm), ContentFile(file.getvalue()))
    shares = []
    restore(io.BytesIO(packed(group.campaign)), group.gm, shares.append)
    assert shares[2] < 0.01  # The campaign, its scene and its post: half the rows, and few bytes.


def test_the_backup_form_sent_again_gives_the_campaign_as_it_is_now(group, as_user):
    gm, url = as_user(group.gm), reverse("backup", args=[group.campaign.uid])
    first, same = (gm.post(url, {"once": "1"}, follow=True).context["job"] for _ in range(2))
    group.post(group.ana, "<p>Since then.</p>")
    later = gm.post(url, {"once": "1"}, follow=True).context["job"]
    assert first == same != later
    assert b"Since then." in contents(later.file.read_bytes())["posts.jsonl"]


def test_the_restore_form_sent_again_with_another_file_restores_that_one(group, as_user):
    client, first = as_user(group.gm), packed(group.campaign)
    other = edited(first, "campaign.jsonl", lambda rows: rows[0].update(name="Other"))
    names = [upload(client, data).context["job"].campaign.name for data in (first, first, other)]
    assert (names, Campaign.objects.count()) == (["Ash Harbour", "Ash Harbour", "Other"], 3)
