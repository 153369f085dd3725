"""What a rule of thumb can be about, and why such a rule holds. The chart says if and where it does."""

from collections.abc import Sequence
from typing import NamedTuple

from upcard.rules import ACE, Move, Rules


class Subject(NamedTuple):
    key: str
    move: Move
    kind: str
    numbers: Sequence[int]
    why: str


# They take the place of the usual rules for the same hands.
_FREE_BETS = (
    Subject(
        "free-doubles",
        Move.DOUBLE,
        "hard",
        (9, 10, 11),
        "On two cards the house stakes these doubles, so a win pays twice and a loss costs no more.",
    ),
    Subject(
        "free-splits",
        Move.SPLIT,
        "pairs",
        (ACE, 2, 3, 4, 6, 7, 8, 9),
        "The house stakes the second hand, which can win for you but cannot cost you.",
    ),
)
_USUAL = (
    Subject(
        "stiff-hands",
        Move.STAND,
        "hard",
        range(13, 17),
        "If you bust you lose, even if the dealer busts too. A dealer who shows a small card nearly "
        "always has to draw, and often goes over, so leave the risk to the dealer. (A hand is hard if no "
        "ace in it counts 11.)",
    ),
    Subject(
        "twelve",
        Move.STAND,
        "hard",
        (12,),
        "Only a ten-card busts 12, so it is worth standing only against the very weakest upcards.",
    ),
    Subject(
        "double-11",
        Move.DOUBLE,
        "hard",
        (11,),
        "No card can bust 11, and the commonest, a ten-card, makes 21. When you are ahead, bet more.",
    ),
    Subject(
        "double-10",
        Move.DOUBLE,
        "hard",
        (10,),
        "A ten-card makes 20, and an ace 21. Bet more when your start is well ahead of the dealer's.",
    ),
    Subject(
        "double-9",
        Move.DOUBLE,
        "hard",
        (9,),
        "One card often makes 19, which is good but not great, so the dealer has to be weak as well.",
    ),
    Subject(
        "aces-and-eights",
        Move.SPLIT,
        "pairs",
        (ACE, 8),
        "Two aces make only 12, but each alone is the best start there is. Two 8s make 16, the worst total, "
        "but each alone can make 18.",
    ),
    Subject(
        "small-pairs",
        Move.SPLIT,
        "pairs",
        (2, 3, 6, 7),
        "Together they are a poor total. Apart they start afresh, which is worth a second bet unless the "
        "upcard is strong.",
    ),
    Subject(
        "nines",
        Move.SPLIT,
        "pairs",
        (9,),
        "18 is only a fair hand, and each 9 can make 19. Against a 7 your 18 is likely to win as it is, and "
        "against a ten-card a second bet only adds to the loss.",
    ),
    Subject(
        "soft-17",
        Move.HIT,
        "soft",
        (17,),
        "A hand is soft while an ace in it counts 11. No card can bust it, as the ace can drop to 1. And 17 "
        "wins only if the dealer busts, so there is little to spoil.",
    ),
    Subject(
        "soft-18",
        Move.HIT,
        "soft",
        (18,),
        "18 looks good, but against a 9, a ten-card or an ace it loses more often than it wins. No card can "
        "bust a soft hand, so it costs little to try for better.",
    ),
    Subject(
        "high-soft-doubles",
        Move.DOUBLE,
        "soft",
        (17, 18),
        "One card cannot bust a soft hand and often leaves it 17 or better, while a weak dealer may bust.",
    ),
    Subject(
        "low-soft-doubles",
        Move.DOUBLE,
        "soft",
        range(13, 17),
        "One card usually leaves these short of 17, but it cannot bust them. The bet is on the dealer's "
        "busting, so it takes the weakest upcards.",
    ),
    Subject(
        "surrender",
        Move.SURRENDER,
        "hard",
        range(12, 18),
        "Giving up costs half the bet. That is cheap for a hand that wins less than one time in four.",
    ),
    Subject(
        "rescue",
        Move.SURRENDER,
        "doubled",
        (16, 17),
        "A doubled hand gets no more cards, but here you may give it up and save half of the chips on it. "
        "That is worth doing when it has come out low against a strong upcard.",
    ),
    Subject(
        "free-17",
        Move.HIT,
        "free hard",
        (17,),
        "The second hand of a free split is on the house's stake. There a tie pays nothing, just as a loss "
        "does, so play to win.",
    ),
    Subject(
        "free-soft-18",
        Move.HIT,
        "free soft",
        (18,),
        "No card can bust a soft hand, and on the house's stake a tie is worth no more than a loss.",
    ),
)


def subjects_at(rules: Rules) -> tuple[Subject, ...]:
    return (_FREE_BETS if rules.free_bets else ()) + _USUAL
