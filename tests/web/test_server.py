import httpx
import pytest

from helpers import CLASSIC

pytestmark = pytest.mark.server_only


def act(**changes):
    return {"revision": 0, "command": {"action": "bet", "amount": 10} | changes}


BET = act()


@pytest.fixture
def client(site):
    headers = {"authorization": f"Bearer {site.key}"}
    with httpx.Client(base_url=site.address, headers=headers, trust_env=False) as opened:
        yield opened


def test_it_listens_on_loopback_only_and_a_busy_port_is_explained(site, upcard):
    assert site._listener.getsockname()[0] == "127.0.0.1"
    assert f"Port {site.port} is busy" in upcard.refusal("web", "--port", site.port, "--no-open")


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.test"},
        {"origin": "http://other.test"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
    ],
)
def test_a_foreign_host_or_origin_is_turned_away(site, client, headers):
    assert client.post("/api/table/act", json=BET, headers=headers).status_code == 403
    assert site.table(CLASSIC).slot.revision == 0


def test_messages_are_limited_in_size(client):
    assert client.post("/api/table/act", json=act(text="x" * 9000)).status_code == 413
    assert client.post("/api/table/act", content=iter([b"{}"])).status_code == 413


@pytest.mark.parametrize("typed", ["250", "$250.00", "0.25k"])
def test_a_bet_is_read_as_any_typed_money_is(site, client, typed):
    site.stack("T 9 6 K")
    assert client.post("/api/table/act", json=act(amount=typed)).status_code == 200
    assert site.table(CLASSIC).view.hand.bet == 250


@pytest.mark.parametrize(
    "lines",
    ["\n" * 300_000, "a." * 20_000 + "a=1", "[rules]\ndecks=0x" + "f" * 4_000],
    ids=["blank lines", "a long name", "hexadecimal digits"],
)
def test_an_outsize_plan_is_refused_wherever_one_is_sent(client, lines):
    plan = f"version = 1\nbankroll = 500\n[bets]\n2 = 40\n{lines}\n"
    answers = [
        client.post("/api/plans/open?name=plan.toml", content=plan),
        client.post("/api/trips/play", json={"plan": plan, "typed": {}}),
    ]
    assert all("over the limit" in answer.json()["error"] for answer in answers)
    assert client.post("/api/counting/setup", json={}).json()["plans"] == []


def test_a_plan_longer_than_a_message_can_be_sent_on_trips(client):
    hands = [f"hard {total}" for total in range(5, 21)] + [f"soft {total}" for total in range(13, 21)]
    plays = [f"{hand} vs {up}: double at +10 and up, else hit" for hand in hands for up in "23456789TA"]
    plan = "version = 1\nbankroll = 500\n[bets]\n2 = 40\n[indices]\nplays = '''\n{}\n'''".format(
        "\n".join(plays)
    )
    assert len(plan) > 9000
    answer = client.post("/api/trips/play", json={"plan": plan, "typed": {"goal": "100"}})
    assert "over the bankroll of 500" in answer.json()["error"]


def test_the_same_action_sent_twice_is_taken_once(site, client):
    site.stack("A 9 K 9")
    assert [client.post("/api/table/act", json=BET).status_code for _ in range(2)] == [200, 400]
    answers = [
        client.post("/api/videocart/tick", json={"input": name, "revision": 0}).json()
        for name in ("1", "L.pull")
    ]
    assert answers[1]["words"].endswith("CUT?")


@pytest.mark.soak
@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("table/act", act(amount=501), "from 1 to 500"),
        ("table/act", act(amount="lots"), "'lots' is not a whole number of chips"),
        ("table/act", act(action="play", text="hit"), "Place a bet first"),
        ("table/status", {"game": {"preset": "rules.toml"}}, "Unknown preset"),
        ("table/status", {"game": {"changes": {"decks": 0}}}, "from 1 to 8"),
        ("table/status", {"coach": {"system": "1,2,3"}}, "ten tags"),
        ("table/hint", {"revision": 0}, "Place a bet first"),
        ("videocart/tick", {"input": "L.kick"}, "Unknown input"),
        ("course/answer", {"question": 1, "move": "hit"}, "has gone"),
        ("table/act", act(amount=1.5), "Cannot read 'amount': it should be a whole number."),
        ("table/act", act(action="cheat"), "Cannot read 'action': it should be one of bet, deal, play"),
        ("table/act", act(chips=5), "Cannot read 'chips': there is no such field."),
        ("table/hint", {}, "Cannot read 'revision': it should be given."),
        ("table/hint", [], "it should be a JSON object"),
        ("bank/open", {}, "There is no request 'bank/open'"),
    ],
)
def test_bad_requests_name_their_cause(client, path, body, cause):
    answer = client.post(f"/api/{path}", json=body)
    assert answer.is_client_error
    assert cause in answer.json()["error"]


def test_a_locked_save_refuses_the_move_and_the_server_goes_on(site, client, database):
    site.database.connection.execute("PRAGMA busy_timeout = 0")
    with database.transaction():
        refusal = client.post("/api/table/act", json=BET).json()
        assert "holding" in client.post("/api/course/learner", json={"name": "Ann"}).json()["error"]
        assert client.post("/api/history/page", json={}).json() == {}
    assert "holding the save" in refusal["error"]
    assert refusal["status"]["view"]["dealer"] == []
    assert client.post("/api/table/act", json=BET).json()["status"]["view"]["dealer"] != []
