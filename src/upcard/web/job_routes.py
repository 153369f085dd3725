"""Routes for following and cancelling long work, which other routes start."""

from fastapi import APIRouter
from pydantic import BaseModel

from upcard.web.lobby import OpenLobby
from upcard.web.wire import Json

router = APIRouter()


class JobName(BaseModel):
    job: str


@router.post("/job")
async def follow(request: JobName, lobby: OpenLobby) -> Json:
    job = lobby.jobs.find(request.job)
    if job.cancelled():
        return {"error": "Cancelled."}
    return {"answer": job.result()} if job.done() else job.progress._asdict()


@router.post("/job/cancel")
async def cancel(request: JobName, lobby: OpenLobby) -> Json:
    lobby.jobs.find(request.job).cancel()
    return {}
