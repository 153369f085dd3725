"""Routes for following and cancelling long work, which other routes start."""

from fastapi import APIRouter
from pydantic import BaseModel

from upcard.app.jobs import Job, Jobs, Work
from upcard.errors import IllegalError
from upcard.web.wire import Json

router = APIRouter()
jobs = Jobs()


class JobName(BaseModel):
    job: str


def start_job(work: Work, *args: object) -> Json:
    return {"job": jobs.start(work, *args).id}


@router.post("/job")
async def follow(request: JobName) -> Json:
    return _find(request).state


@router.post("/job/cancel")
async def cancel(request: JobName) -> Json:
    _find(request).cancel("Cancelled.")
    return {}


def _find(request: JobName) -> Job:
    if job := jobs.find(request.job):
        return job
    raise IllegalError("That work stopped when Upcard closed, or another tab started more. Start it again.")
