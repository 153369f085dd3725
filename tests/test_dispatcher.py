"""The page's requests with no server, and the page's types."""

import asyncio
import re
import runpy
import subprocess
import sys

import pytest

from upcard import dispatcher
from upcard.api import HANDLERS, Context
from upcard.codec import fields_of
from upcard.web.hosting import STATIC

from helpers import ROOT

FIRST_HAND = """
import asyncio, sys
from upcard import dispatcher
from upcard.api import Context
from upcard.store.database import Database

bet = {"revision": 0, "command": {"action": "bet", "amount": 10}}
reply = asyncio.run(dispatcher.answer(Context(Database()), "table/act", bet))
print(reply["status"]["view"]["seats"][0]["hands"][0]["bet"], *sys.modules)
"""


@pytest.fixture(scope="module")
def generator():
    return runpy.run_path(ROOT / "scripts" / "page_types.py")


@pytest.fixture(scope="module")
def scripts():
    return "\n".join(path.read_text("utf-8") for path in STATIC.rglob("*.js"))


def test_a_hand_is_dealt_with_no_server_no_numpy_and_no_other_feature():
    bet, *loaded = subprocess.check_output([sys.executable, "-c", FIRST_HAND], text=True).split()
    assert bet == "10"
    assert {"starlette", "numpy", "upcard.counting", "upcard.course", "upcard.plans"} & set(loaded) == set()


def test_a_refusal_is_a_reply(database):
    reply = asyncio.run(dispatcher.answer(Context(database), "review/round", {"number": 7}))
    assert reply == {"error": "No round 7 is saved. The history lists the numbers."}


def test_the_pages_types_are_up_to_date(generator):
    wanted = generator["declarations"](generator["Types"]())
    assert generator["TARGET"].read_text("utf-8") == wanted, "Run: python scripts/page_types.py"


def test_the_page_makes_every_request_and_names_every_field_of_a_reply(generator, scripts):
    generator["declarations"](types := generator["Types"]())
    assert set(re.findall(r'call\(\s*"([\w/]+)"', scripts)) == set(HANDLERS)
    named = set(re.findall(r"\w+", re.sub(r"/\*.*?\*/|// [^\n]*", "", scripts, flags=re.S)))
    fields = {(name, field.key) for name, kind in types.replies.items() for field in fields_of(kind, True)}
    assert {(name, key) for name, key in fields if key not in named} == set()
