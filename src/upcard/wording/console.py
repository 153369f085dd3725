"""The Videocart in words: its prompts, its help, and its screen."""

from upcard.rules.chips import chips_text
from upcard.rules.hand import Hand
from upcard.rules.rules import Rules
from upcard.videocart.scene import PLAYERS, Prompt, Scene
from upcard.wording.guide import how_to_play
from upcard.wording.hands import hand_words

_RESULT_WORDS = {"W": "won", "L": "lost", "T": "tied"}


def scene_words(scene: Scene) -> str:
    """The console's screen, for someone who cannot see it."""
    parts = []
    if scene.dealer:
        parts.append(f"Dealer: {hand_words(Hand(tuple(filter(None, scene.dealer))))}.")
    for index, (name, side, total) in enumerate(zip(PLAYERS, scene.sides, scene.totals, strict=True)):
        if side.playing or scene.hands[index]:
            held = hand_words(Hand(scene.hands[index])) if scene.hands[index] else ""
            facts = (
                held,
                _RESULT_WORDS.get(side.result),
                f"bet {side.bet}{' placed' * side.placed}",
                f"total {chips_text(total)}",
            )
            parts.append(f"{name}: {', '.join(filter(None, facts))}.")
    return " ".join(
        [*parts, " and ".join(PLAYERS[index] for index in scene.asked), str(scene.prompt)]
    ).strip()


CONSOLE_PROMPTS: dict[Prompt | None, str] = {
    Prompt.GAME: "Which game? Press button 1 for blackjack.",
    Prompt.MODE: "Who plays? Button 1 for left only, 2 for both, 3 for right only.",
    Prompt.CUT: "The dealer shuffles: pull up to cut. Playing alone? Press MODE.",
    Prompt.BET: "Twist to dial a bet, and push down to place it.",
    Prompt.HIT: "Push down to hit, pull up to stay, or twist to double.",
}


def console_guide() -> list[tuple[str, str]]:
    """The console's prompts and marks, and then the game."""
    marks = "--- bet placed or stayed, B busted, X doubled, + blackjack. Then W won, L lost, T tied."
    reset = "Starts afresh with 0500 each. A hand in play is lost."
    prompts = [(str(prompt), advice) for prompt, advice in CONSOLE_PROMPTS.items()]
    return [*prompts, ("Marks", marks), ("RESET", reset), *how_to_play(Rules.preset("videocart"))]
