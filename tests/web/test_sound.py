"""What the page's sounds really are, from audio rendered by the browser."""

import json

import numpy as np
import pytest

from upcard.videocart.model import Tone

from web.driving import after, button, prompt

RATE = 24_000
RECORDER = f"""
    window.AudioContext = class extends OfflineAudioContext {{
        constructor() {{ super(1, {RATE}, {RATE}); window.recorder = this; }}
        resume() {{}}
    }};
"""


def recording(page):
    """The first second of all that the page has played."""
    page.wait_for_function("() => window.recorder")
    return np.array(page.evaluate("async () => [...(await recorder.startRendering()).getChannelData(0)]"))


def pitch(samples, start, end):
    spectrum = np.abs(np.fft.rfft(samples[int(start * RATE) : int(end * RATE)], RATE))
    return int(spectrum.argmax())


def play(page, call):
    page.keyboard.press("Shift+A")  # Browsers play nothing before the first key or tap.
    sound = "new URL('../shared/sound.js', document.querySelector('[src*=shell]').src)"
    page.evaluate(f"async () => (await import({sound})).{call}")


def test_the_consoles_tones_are_square_waves_one_after_another(visit):
    page = visit("history", script=RECORDER)
    tones = [Tone(1000, 0.1)._asdict(), Tone(500, 0.1)._asdict(), Tone(120, 0.3)._asdict()]
    play(page, f"playTones({json.dumps(tones)})")
    samples = recording(page)
    heard = [pitch(samples, start, end) for start, end in [(0, 0.1), (0.1, 0.2), (0.2, 0.5)]]
    assert heard == pytest.approx([1000, 500, 120], abs=1)
    assert not samples[int(0.51 * RATE) :].any()
    # A square wave's harmonics are the odd ones, and the nth has 1/n of the strength.
    spectrum = np.abs(np.fft.rfft(samples[int(0.1 * RATE) : int(0.2 * RATE)], RATE))
    assert spectrum[[1000, 1500, 2500]] / spectrum[500] == pytest.approx([0, 1 / 3, 1 / 5], abs=0.02)


def test_a_refused_bet_on_the_console_buzzes_near_120_hertz(site, visit):
    for name in ("1", "L.pull", *["L.cw"] * 9):
        site.console.press(name)
        site.console.console.reel.tick(60)
    page = visit("videocart", script=RECORDER)
    prompt(page, "BET?")
    page.keyboard.press("s")
    assert pitch(recording(page), 0, 1) == pytest.approx(120, abs=2)


@pytest.mark.parametrize(("cards", "first", "last"), [("T 9 T 9", 523, 784), ("T T 8 T", 247, 196)])
def test_a_win_rises_and_a_loss_falls(site, visit, cards, first, last):
    site.deal(cards)
    page = visit(script=RECORDER)
    after(page, "against", "s")
    samples = recording(page)
    assert [pitch(samples, 0, 0.08), pitch(samples, 0.2, 0.36)] == pytest.approx([first, last], abs=4)
    assert 0.01 < np.abs(samples).max() < 0.5


def test_mute_is_silent(site, visit):
    site.deal("T 9 T 9")
    page = visit(script=RECORDER)
    button(page, "Mute").click()
    after(page, "against", "s")
    after(page, "has 510")
    assert page.evaluate("window.recorder") is None
