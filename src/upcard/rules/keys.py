"""Every rule, once: its type, its default, and its wording. A new key's default must change no game."""

from dataclasses import dataclass
from typing import Literal

from upcard.rules.key import Group, key, keys_of

MAX_CHIPS = 1_000_000_000
_AMOUNT = range(1, MAX_CHIPS + 1)


def _doubles(rules: "Keys") -> bool:
    return rules.double != "none"


def _splits(rules: "Keys") -> bool:
    return rules.max_hands > 1


@dataclass(frozen=True, kw_only=True, repr=False)
class Keys:
    decks: int = key(
        6, Group.COMMON, "Decks", "decks in the shoe",
        allowed=range(1, 9),
        phrases={1: "1 deck", ...: "{value} decks"},
    )  # fmt: skip
    hit_soft_17: bool = key(
        False, Group.COMMON, "Dealer hits soft 17", "the dealer draws on soft 17",
        phrases={True: "dealer hits soft 17", False: "dealer stands on soft 17"},
        topic="The dealer",
        sentences={
            True: "Plays last: draws to 16 and stands on 17, but draws on a soft 17.",
            False: "Plays last: draws to 16 and stands on 17, soft or not.",
        },
    )  # fmt: skip
    blackjack_pays: Literal["3:2", "6:5", "7:5", "1:1", "2:1"] = key(
        "3:2", Group.COMMON, "Blackjack pays", "what a blackjack wins",
        phrases={...: "blackjack {value}"},
        topic="A round",
        sentences={...: "An ace and a ten-card as your first two are a blackjack, which pays {value}."},
    )  # fmt: skip
    peek: bool = key(
        True, Group.COMMON, "Dealer peeks (off: no hole card)",
        "the dealer checks for blackjack first; turn it off for the European game",
        phrases={False: lambda rules: "no peek" if rules.shows_hole_card else "no hole card"},
        topic="The dealer",
        sentences={
            True: "The dealer checks for blackjack before you play.",
            False: "The dealer does not check for blackjack before you play.",
        },
    )  # fmt: skip
    double: Literal["any", "9-11", "10-11", "none"] = key(
        "any", Group.COMMON, "Double on", "totals that may double",
        phrases={"none": "no double", ...: "double {value}"},
        topic="Double",
        sentences={
            "none": "",
            "any": "On any total, double your bet and take exactly one card.",
            ...: "On a total of {value}, double your bet and take exactly one card.",
        },
    )  # fmt: skip
    double_after_split: bool = key(
        True, Group.COMMON, "Double after a split", "a split hand may double",
        phrases={True: "double after split"},
        topic="Double",
        sentences={False: "Not after a split."},
        matters=lambda rules: _doubles(rules) and _splits(rules),
    )  # fmt: skip
    max_hands: int = key(
        4, Group.DOUBLES_AND_SPLITS, "Split to", "most hands a seat can split to",
        allowed=range(1, 5),
        phrases={1: "no split", ...: "split to {value}"},
        topic="Split",
        sentences={1: "", ...: "A pair can become two hands, each with your bet, up to {value} hands."},
    )  # fmt: skip
    split_by: Literal["value", "rank"] = key(
        "value", Group.DOUBLES_AND_SPLITS, "Pairs match by", "what makes a pair",
        topic="Split",
        sentences={...: "A pair is two cards of one {value}."},
        matters=_splits,
    )  # fmt: skip
    resplit_aces: bool = key(
        False, Group.DOUBLES_AND_SPLITS, "Resplit aces", "split aces may split again",
        phrases={True: "resplit aces"},
        topic="Split",
        sentences={True: "Aces can be split again.", False: "Aces split only once."},
        matters=lambda rules: rules.max_hands > 2,
    )  # fmt: skip
    hit_split_aces: bool = key(
        False, Group.DOUBLES_AND_SPLITS, "Hit split aces", "split aces play on",
        phrases={True: "hit split aces"},
        topic="Split",
        sentences={True: "Split aces play on as usual.", False: "Split aces get one card each."},
        matters=_splits,
    )  # fmt: skip
    surrender: Literal["none", "late", "early", "early-no-ace"] = key(
        "none", Group.COMMON, "Surrender", "surrender, for half the bet",
        phrases={
            "late": "late surrender",
            "early": "early surrender",
            "early-no-ace": "early surrender except to an ace",
        },
        topic="Surrender",
        sentences={
            "late": "Give up your first two cards and get half your bet back, unless the dealer has "
            "blackjack.",
            "early": "Give up your first two cards and get half your bet back, even if the dealer has "
            "blackjack.",
            "early-no-ace": "Give up your first two cards and get half your bet back, even if the dealer "
            "has blackjack. Not against an ace.",
        },
    )  # fmt: skip
    insurance: bool = key(
        True, Group.DEALING, "Insurance", "insurance is offered under an ace",
        topic="Insurance",
        sentences={
            True: "Under a dealer's ace, bet half as much again that the dealer has blackjack. "
            "It pays 2 to 1, and is usually a poor bet."
        },
    )  # fmt: skip
    reshuffle_at: int | None = key(
        None, Group.DEALING, "Shuffle at", "shuffle with this many cards left, or fewer",
        allowed=range(8 * 52 + 1),
    )  # fmt: skip
    deal_order: Literal["players_first", "dealer_first"] = key(
        "players_first", Group.DEALING, "Deal order", "who gets cards first"
    )
    settle: Literal["at_once", "at_end"] = key(
        "at_once", Group.DEALING, "Settle", "when a bust or a blackjack moves chips"
    )
    seats: int = key(7, Group.TABLE, "Seats", "most players", allowed=range(1, 8))
    min_bet: int = key(1, Group.TABLE, "Least bet", "least bet", allowed=_AMOUNT)
    max_bet: int = key(500, Group.TABLE, "Greatest bet", "greatest bet", allowed=_AMOUNT)
    stake: int = key(500, Group.TABLE, "Stake", "chips a new player gets", allowed=_AMOUNT)
    blackjack_takes: Literal["all", "original"] = key(
        "all", Group.DEALING, "With no peek, blackjack takes",
        "with no peek, what a dealer's blackjack takes: doubles and splits too, or only the opening bet",
        phrases={"original": "original bets only"},
        topic="The dealer",
        sentences={
            "all": "A dealer's blackjack takes doubled and split bets too.",
            "original": "A dealer's blackjack takes only your opening bet.",
        },
        matters=lambda rules: not rules.peek,
    )  # fmt: skip
    charlie: Literal[0, 5, 6, 7] = key(
        0, Group.VARIANTS, "Charlie", "a hand of this many cards wins; 0 is off",
        phrases={0: "", ...: "{value}-card Charlie"},
        topic="Charlie",
        sentences={0: "", ...: "A hand that reaches {value} cards without a bust stops and wins."},
    )  # fmt: skip
    double_cards: Literal["two", "any"] = key(
        "two", Group.DOUBLES_AND_SPLITS, "Cards held to double", "how many cards a hand may hold to double",
        phrases={"any": "double on any cards"},
        topic="Double",
        sentences={"two": "Only on two cards.", "any": "You may double on any number of cards."},
        matters=_doubles,
    )  # fmt: skip
    double_split_aces: bool = key(
        True, Group.DOUBLES_AND_SPLITS, "Double split aces", "split aces that play on may double",
        phrases={False: "no double on split aces"},
        topic="Split",
        sentences={False: "Split aces cannot double."},
        matters=lambda rules: (
            _doubles(rules) and _splits(rules) and rules.hit_split_aces and rules.double_after_split
        ),
    )  # fmt: skip
    dealer_22: Literal["bust", "push"] = key(
        "bust", Group.VARIANTS, "Dealer's 22", "what a dealer's 22 does",
        phrases={"push": "dealer 22 pushes"},
        topic="The dealer",
        sentences={"push": "A dealer's 22 is no bust: it ties every hand still waiting."},
    )  # fmt: skip
    free_bets: bool = key(
        False, Group.VARIANTS, "Free bets", "the house stakes the usual doubles and splits",
        phrases={True: "free doubles and splits"},
        topic="Free bets",
        sentences={
            True: "The house puts up the stake when you double a two-card hard 9, 10 or 11, or split "
            "anything but tens. A free stake wins like chips, and costs you nothing if it loses."
        },
        matters=lambda rules: _doubles(rules) or _splits(rules),
    )  # fmt: skip
    deck: Literal["standard", "spanish"] = key(
        "standard", Group.VARIANTS, "Deck", "a Spanish deck has no ten-spots",
        phrases={"spanish": "no ten-spots"},
        topic="Cards",
        sentences={"spanish": "Each deck has 48 cards: the 10s are taken out, but J, Q and K stay."},
    )  # fmt: skip
    player_21_wins: bool = key(
        False, Group.VARIANTS, "Player's 21 wins", "a 21 wins without waiting for the dealer",
        phrases={True: "21 always wins"},
        topic="21",
        sentences={True: "Your 21 wins without waiting for the dealer, and your blackjack beats theirs."},
    )  # fmt: skip
    bonus_21: bool = key(
        False, Group.VARIANTS, "Bonuses for 21", "21 in five cards or more, 6-7-8 and 7-7-7 pay extra",
        phrases={True: "bonus 21s"},
        topic="21",
        sentences={
            True: "An undoubled 21 that wins pays 3:2 in five cards, 2:1 in six and 3:1 in more. "
            "6-7-8 and 7-7-7 pay 3:2, or 2:1 in one suit, or 3:1 in spades."
        },
    )  # fmt: skip
    double_rescue: bool = key(
        False, Group.VARIANTS, "Double rescue", "a doubled hand may surrender",
        phrases={True: "double rescue"},
        topic="Double",
        sentences={True: "If you dislike a double's card, you may surrender for half of your chips on it."},
        matters=_doubles,
    )  # fmt: skip
    side_bets: str = key(
        "none", Group.SIDE_BETS, "Side bets", "side bets on offer, parted by commas",
        phrases={"none": "", ...: "side bets"},
    )  # fmt: skip
    side_odds: str = key(
        "usual", Group.SIDE_BETS, "Other odds", "changes to the side bets' pay tables, like 21+3.flush:9"
    )


KEYS = keys_of(Keys)
