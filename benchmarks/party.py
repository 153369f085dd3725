"""How soon a move reaches every screen of a party, and whether its memory stays flat. All on loopback."""

import argparse
import asyncio
import json
import multiprocessing
import random
import re
import socket
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

from websockets.asyncio.client import connect
from websockets.asyncio.server import broadcast, serve
from websockets.exceptions import WebSocketException

from upcard.background import wait_until

from common import UPCARD, report

PLAYERS, WATCHERS = 7, 20
# For the long run, computer players take the other seats, so that it is over in minutes.
PEOPLE_AMONG_BOTS = 2
TARGET_SECONDS = 0.050
FLAT_MEGABYTES = 2
# Many times faster than people play, but inside the limit on each guest's messages.
SECONDS_BETWEEN_ACTIONS = 0.03
LOOPBACK = "127.0.0.1"
STAKE = 10**6
MOMENT = re.compile(r'"moment":(\d+)')


class Screen:
    """Reads all that it is sent, but parses only what it must act on, as the clients share one process."""

    @classmethod
    async def open(cls, port, hello):
        self = cls()
        self.socket = await connect(f"ws://{LOOPBACK}:{port}/live", proxy=None, ping_interval=None)
        self.latest, self.moment, self.moved_at, self.serial = None, -1, 0.0, 0
        self._news = asyncio.Event()
        self._reading = asyncio.create_task(self._read())
        await self.socket.send(json.dumps(hello))
        return self

    @classmethod
    async def join(cls, port, code, name, wants_seat):
        self = await cls.open(port, hello_of(code, name))
        await self.socket.send(json.dumps({"action": "enter", "name": name, "wantsSeat": wants_seat}))
        await self.reach(0)
        return self

    async def reach(self, moment):
        while self.moment < moment:
            self._news.clear()
            await asyncio.wait_for(self._news.wait(), 60)

    async def act(self, **message):
        self.serial += 1
        await self.socket.send(json.dumps({"moment": self.moment, "serial": self.serial} | message))

    async def _read(self):
        with suppress(WebSocketException):
            async for text in self.socket:
                if found := MOMENT.search(text, 0, 100):
                    self.latest = text
                    if int(found[1]) > self.moment:
                        self.moment, self.moved_at = int(found[1]), time.perf_counter()
                        self._news.set()


def hello_of(code, name):
    return {"code": code, "secret": name.ljust(32, ".")}


async def play_round(players, screens, chance, pause):
    """Yields, for the deal and each move, the seconds until the last screen had it, and its size."""

    async def timed(player, **action):
        moment, started = player.moment + 1, time.perf_counter()
        await player.act(**action)
        for screen in screens:
            await screen.reach(moment)
        return max(screen.moved_at for screen in screens) - started, len(player.latest)

    *early, last = players.values()
    for player in early:
        await player.act(action="bet", amount=5)
        await asyncio.sleep(pause)
    yield await timed(last, action="bet", amount=5)
    while (view := json.loads(last.latest)["room"]["view"])["inRound"]:
        await asyncio.sleep(pause)
        player = players[view["seats"][view["turn"]]["name"]]
        yield await timed(player, action="play", move=chance.choice(view["moves"]))
    await asyncio.sleep(pause)


async def stall(port, code, tally):
    """A guest who stops reading, and comes back whenever the server gives up on them."""
    while True:
        with suppress(OSError, WebSocketException), socket.socket() as narrow:
            narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            narrow.connect((LOOPBACK, port))
            live = await connect(f"ws://{LOOPBACK}:{port}/live", sock=narrow, ping_interval=None)
            await live.send(json.dumps(hello_of(code, "Stalled")))
            live.transport.pause_reading()
            tally.value += 1
            while True:
                await live.pong()  # Only a write finds out that the connection has gone.
                await asyncio.sleep(0.5)
        await asyncio.sleep(0.01)


async def flood(port, code, tally):
    """A guest who sends well-formed actions as fast as they can, and comes back whenever thrown out."""
    while True:
        with suppress(OSError, WebSocketException):
            async with connect(f"ws://{LOOPBACK}:{port}/live", proxy=None, close_timeout=0) as live:
                await live.send(json.dumps(hello_of(code, "Flooder")))
                while True:
                    tally.value += 1
                    await live.send(json.dumps({"action": "leave", "moment": 0, "serial": tally.value}))
                    await asyncio.sleep(0)
        await asyncio.sleep(0.001)


def run(job, *args):
    asyncio.run(job(*args))


@contextmanager
def in_a_process(target, *args):
    process = multiprocessing.get_context("spawn").Process(target=target, args=args, daemon=True)
    process.start()
    try:
        yield process
    finally:
        process.kill()
        process.join()


def new_tally():
    return multiprocessing.get_context("spawn").Value("q", 0, lock=False)


async def started(tally):
    while not tally.value:
        await asyncio.sleep(0.05)


async def time_moves(port, code, host_key, count):
    players = {f"P{n}": await Screen.join(port, code, f"P{n}", True) for n in range(PLAYERS)}
    screens = [*players.values(), await Screen.open(port, {"hostKey": host_key})]
    screens += [await Screen.join(port, code, f"W{n}", False) for n in range(WATCHERS)]
    for name in ("Stalled", "Flooder"):
        await (await Screen.join(port, code, name, False)).socket.close()
    stalls, floods, chance, moves = new_tally(), new_tally(), random.Random(1), []
    with in_a_process(run, stall, port, code, stalls), in_a_process(run, flood, port, code, floods):
        await started(stalls)
        await started(floods)
        while len(moves) < count:
            moves += [move async for move in play_round(players, screens, chance, SECONDS_BETWEEN_ACTIONS)]
    report("messages that the flooder sent", f"{floods.value:,}")
    report("times that the stalled guest connected", f"{stalls.value:,}")
    return moves


async def relay(port):
    """The baseline: a server that only passes on a message of the size asked for."""

    async def attend(live):
        with suppress(WebSocketException):
            async for text in live:
                if size := (asked := json.loads(text)).get("size"):
                    broadcast(server.connections, f'"moment":{asked["moment"] + 1},'.ljust(size))

    async with serve(attend, LOOPBACK, 0, compression=None) as server:
        port.value = server.sockets[0].getsockname()[1]
        await server.serve_forever()


async def time_relay(sizes):
    times = []
    with in_a_process(run, relay, port := new_tally()):
        await started(port)
        screens = [await Screen.open(port.value, {}) for _ in range(PLAYERS + WATCHERS + 1)]
        for moment, size in enumerate(sizes):
            await asyncio.sleep(SECONDS_BETWEEN_ACTIONS)
            sent = time.perf_counter()
            await screens[0].act(size=size)
            for screen in screens:
                await screen.reach(moment)
            times.append(max(screen.moved_at for screen in screens) - sent)
    return times


def check_speed(count):
    command = [*UPCARD, "party", "--host", LOOPBACK, "--port=0", "--no-open", f"--set=stake={STAKE}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port, code = re.search(r":(\d+)/#(\S+)", server.stdout.readline()).groups()
            host_key = server.stdout.readline().partition("#")[2].strip()
            times, sizes = zip(*asyncio.run(time_moves(int(port), code, host_key, count)), strict=True)
        finally:
            server.terminate()
    party, bare = (statistics.quantiles(each, n=100) for each in (times, asyncio.run(time_relay(sizes))))
    for name, rank in (("median", 49), ("99th percentile", 98)):
        note = f"{party[rank] / bare[rank]:.1f} times a bare relay's {1000 * bare[rank]:.1f} ms"
        report(f"a move to every screen, {name}", f"{1000 * party[rank]:.1f} ms", note)
    return party[98] <= TARGET_SECONDS


def serve_unhurried(pipe):
    """The real server, but with no limit on how fast guests may play."""
    from upcard import Rules
    from upcard.party.queries import Game, party_database, saved_games
    from upcard.party.session import PartySession
    from upcard.web.party.limits import Limits, Rate
    from upcard.web.party.listening import listen
    from upcard.web.party.server import PartyServer

    database = party_database()
    session = PartySession(database, Game(Rules(stake=STAKE)), None, dropping=saved_games(database))
    party = session.party
    party.seat_bots(PLAYERS - PEOPLE_AMONG_BOTS)
    wait_until(party.bots.learn)
    listeners, plenty = listen(LOOPBACK, 0), Rate(10**9, 10**9)
    pipe.send((listeners.port, party.guests.code))
    PartyServer(session, listeners, Limits(messages=plenty, socket_bytes=plenty)).run()


def megabytes(process):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])) / 1000


async def watch_memory(server, port, code, rounds):
    """A guest has stopped reading, and a watcher drops out and comes back every tenth round."""
    players = {f"P{n}": await Screen.join(port, code, f"P{n}", True) for n in range(PEOPLE_AMONG_BOTS)}
    await (await Screen.join(port, code, "Stalled", False)).socket.close()
    watcher, chance, sizes = await Screen.join(port, code, "Watcher", False), random.Random(2), {}
    with in_a_process(run, stall, port, code, new_tally()):
        for played in range(1, rounds + 1):
            async for _ in play_round(players, players.values(), chance, 0):
                pass
            if played % 10 == 0:
                await watcher.socket.close()
                watcher = await Screen.open(port, hello_of(code, "Watcher"))
            if played % (rounds // 10) == 0:
                sizes[played] = megabytes(server)
                report(f"the server's memory after {played:,} rounds", f"{sizes[played]:.1f} MB")
    return list(sizes.values())


def check_memory(rounds):
    ours, theirs = multiprocessing.Pipe()
    with in_a_process(serve_unhurried, theirs) as server:
        sizes = asyncio.run(watch_memory(server, *ours.recv(), rounds))
    growth = max(sizes) - sizes[0]
    report("its growth after the first tenth", f"{growth:.1f} MB", f"{growth / sizes[0]:.1%}")
    return growth <= FLAT_MEGABYTES


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=2_000, help="to time; 0 for none")
    parser.add_argument("--rounds", type=int, default=10_000, help="to watch memory over; 0 for none")
    asked = parser.parse_args()
    misses = []
    if asked.moves and not check_speed(asked.moves):
        misses.append(f"The 99th percentile is over {1000 * TARGET_SECONDS:.0f} ms.")
    if asked.rounds and not check_memory(max(10, asked.rounds)):
        misses.append(f"Memory grew by over {FLAT_MEGABYTES} MB.")
    sys.exit(" ".join(misses) or 0)


if __name__ == "__main__":
    main()
