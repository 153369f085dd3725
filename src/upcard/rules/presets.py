"""The named games, each as its differences from `classic`."""

from typing import Any, NamedTuple


class Preset(NamedTuple):
    title: str
    blurb: str
    settings: dict[str, Any]
    theme: str = "felt"
    face_down: bool = False


PRESETS = {
    "classic": Preset("Classic", "Six decks, the usual casino game", {}),
    "uptime": Preset(
        "UpTime",
        "The Commodore 64 disk magazine's game",
        {
            "decks": 1,
            "double": "9-11",
            "double_after_split": False,
            "max_hands": 2,
            "split_by": "rank",
            "hit_split_aces": True,
            "deal_order": "dealer_first",
        },
        theme="c64",
    ),
    "videocart": Preset(
        "Videocart",
        "The 1976 Fairchild cartridge's game",
        {
            "decks": 1,
            "hit_soft_17": True,
            "peek": False,
            "double_after_split": False,
            "max_hands": 1,
            "split_by": "rank",
            "insurance": False,
            "reshuffle_at": 16,
            "settle": "at_end",
            "seats": 2,
            "max_bet": 99,
        },
        face_down=True,
    ),
    "downtown": Preset("Downtown", "Double deck, dealer hits soft 17", {"decks": 2, "hit_soft_17": True}),
    "atlantic-city": Preset(
        "Atlantic City", "Eight decks, late surrender", {"decks": 8, "surrender": "late"}
    ),
    "las-vegas": Preset(
        "Las Vegas",
        "Hits soft 17, surrender, 21+3",
        {"hit_soft_17": True, "surrender": "late", "resplit_aces": True, "side_bets": "21+3"},
    ),
    "european": Preset(
        "European", "No hole card, double on 9 to 11", {"peek": False, "double": "9-11", "max_hands": 2}
    ),
    "six-five": Preset(
        "Six to Five",
        "Single deck, but blackjack pays 6:5",
        {"decks": 1, "hit_soft_17": True, "blackjack_pays": "6:5", "double_after_split": False},
    ),
    "free-bet": Preset(
        "Free Bet",
        "Free doubles and splits, but 22 pushes",
        {"hit_soft_17": True, "resplit_aces": True, "free_bets": True, "dealer_22": "push"},
    ),
    "spanish-21": Preset(
        "Spanish 21",
        "No ten-spots, but bonuses for 21",
        {
            "deck": "spanish",
            "resplit_aces": True,
            "hit_split_aces": True,
            "surrender": "late",
            "double_cards": "any",
            "player_21_wins": True,
            "bonus_21": True,
            "double_rescue": True,
        },
    ),
}
