from celery import shared_task
from django.utils import timezone

from campaigns import sweeps
from tirada.backups import jobs
from tirada.models import Job


@shared_task
def sweep_jobs() -> None:
    """Run one job a beat, so that deadlines and healing get their turn between long ones."""
    now = timezone.now()
    Job.objects.filter(due=None, created__lt=now - jobs.KEPT_FOR).delete()
    due = Job.objects.filter(due__lte=now).order_by("due")[:1]
    sweeps.sweep("jobs", due, jobs.run, lambda job: None)  # Taking it up postponed it already.
