"""The Videocart in words: its prompts, its help, and its screen."""

from collections.abc import Iterable
from decimal import Decimal
from typing import assert_never

from upcard.engine import TableView
from upcard.rules import Hand, Rules, chips_text
from upcard.table.words.guide import how_to_play
from upcard.table.words.hands import hand_words
from upcard.videocart.model import NEW_STAKE, PLAYERS, News, Prompt, Refused, Restaked, Scene

TITLE, BLURB = "Videocart", "The 1976 Fairchild console"
_RESULT_WORDS = {"W": "won", "L": "lost", "T": "tied"}


def scene_words(scene: Scene) -> str:
    """The console's screen, for someone who cannot see it."""
    parts = []
    if scene.dealer:
        parts.append(f"Dealer: {hand_words(Hand(tuple(filter(None, scene.dealer))))}.")
    for index, (name, total) in enumerate(zip(PLAYERS, scene.totals, strict=True)):
        side = scene.shown(index)
        if side.playing or scene.hands[index]:
            held = hand_words(Hand(scene.hands[index])) if scene.hands[index] else ""
            facts = (
                held,
                _RESULT_WORDS.get(side.result),
                f"bet {side.bet}{' placed' if side.placed else ''}",
                f"total {chips_text(total)}",
            )
            parts.append(f"{name}: {', '.join(filter(None, facts))}.")
    return " ".join(
        [*parts, " and ".join(PLAYERS[index] for index in scene.asked), str(scene.prompt)]
    ).strip()


CONSOLE_PROMPTS: dict[Prompt | None, str] = {
    Prompt.GAME: "Which game? Press button 1 for blackjack.",
    Prompt.MODE: "Who plays? Button 1 for left only, 2 for both, 3 for right only.",
    Prompt.CUT: "The dealer shuffles: pull up to cut.",
    Prompt.BET: "Twist to dial a bet, and push down to place it.",
    Prompt.HIT: "Push down to hit, pull up to stay, or twist to double.",
}


def scene_advice(scene: Scene) -> str:
    """What to do at the prompt, and what has become of anyone who has just gone broke."""
    advice = CONSOLE_PROMPTS.get(scene.prompt, "")
    broke = [
        name
        for name, total, hand in zip(PLAYERS, scene.totals, scene.hands, strict=True)
        if total < 1 and hand
    ]
    if not (advice and broke):
        return advice
    who = f"{broke[0]} is" if len(broke) == 1 else "Both are"
    how = "a seat brings" if scene.prompt is Prompt.MODE else "MODE seats them again with"
    return f"{who} {broke_words(scene.totals)}: {how} a new {NEW_STAKE:04}. {advice}"


def alone_advice(scene: Scene) -> str:
    """How to play alone, at the two moments when one person finds that the game is set for two."""
    if not all(side.playing for side in scene.sides):
        return ""
    if scene.prompt is Prompt.CUT and not scene.dealer:
        return "Alone? Press 2 (MODE), then 1."
    if scene.prompt is Prompt.BET and len(scene.asked) == 1:
        waited_for = scene.asked[0]
        return f"{PLAYERS[waited_for]} has yet to bet. Alone? Press 2 (MODE), then {'31'[waited_for]}."
    return ""


def broke_words(totals: Iterable[Decimal]) -> str:
    """For those among these totals that cannot bet. Half a chip is too few, but is not nothing."""
    return "short of the least bet" if any(0 < total < 1 for total in totals) else "out of chips"


def news_words(news: News) -> str:
    match news:
        case Refused(player, reason):
            return f"{player}: {reason}"
        case Restaked(player):
            return f"{player} was broke, and starts again with {NEW_STAKE:04}: {NEW_STAKE} chips."
    assert_never(news)


def reset_question(view: TableView, prompt: Prompt) -> str:
    stake = view.rules.stake
    totals = " and ".join(
        f"{seat.name}'s {chips_text(seat.bankroll)}" for seat in view.seats if seat.bankroll != stake
    )
    costs = ["loses the hand in play"] if view.in_round else []
    costs += [f"puts {totals} back to {stake}"] if totals else []
    # Whoever types a bet of 10 has pressed button 1 and RESET.
    typed = "A bet is not typed: twist to dial it. " if prompt is Prompt.BET else ""
    return f"{typed}RESET {', and '.join(costs) or 'clears the game'}. Start afresh?"


def console_guide() -> list[tuple[str, str]]:
    """The console's prompts and marks, and then the game."""
    marks = "--- bet placed or stayed, B busted, X doubled, + blackjack. Then W won, L lost, T tied."
    reset = "Starts afresh with 0500 each. A hand in play is lost."
    prompts = [(str(prompt), advice) for prompt, advice in CONSOLE_PROMPTS.items()]
    totals = (
        f"Four digits: 0500 is 500 chips. A player with less than 1 is out, and gets {NEW_STAKE:04} "
        "on being seated again through MODE."
    )
    return [
        *prompts,
        (
            "Alone",
            "The game starts for two. At CUT? or BET?, press 2 (MODE), and then 1 to play on the left.",
        ),
        ("Marks", marks),
        ("Totals", totals),
        ("RESET", reset),
        *how_to_play(Rules.preset("videocart")),
    ]
