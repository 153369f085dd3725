"""A table's rules in words. What is said of each key is declared with the key."""

from upcard.rules import KEYS, Rules, chips_text, pay_tables
from upcard.rules.key import Group, Key
from upcard.rules.side_bets import PayTable

_CLASSIC = Rules()
# The order of the help, and what is true under each heading at every table.
_TOPICS = {
    "The aim": "Get closer to 21 than the dealer without going over. Over 21 is a bust, and loses.",
    "Cards": "Number cards count their number; J, Q and K count 10; an ace counts 11, or 1 if 11 would bust. "
    "A hand with an ace as 11 is soft.",
    "A round": "Bet {rules.min_bet:,} to {rules.max_bet:,} chips. You get two cards; {dealers}. "
    "A win pays your bet, and a tie (a push) returns it.",
    "The dealer": "",
    "Hit": "Take a card, as often as you like.",
    "Stand": "Keep what you have.",
    **dict.fromkeys(("Double", "Split", "Free bets", "Surrender", "21", "Charlie", "Insurance"), ""),
}


def rules_line(rules: Rules) -> list[str]:
    """The house rules in short phrases: the decks, then what is unusual, and then the rest."""
    decks, *others = KEYS.values()
    ranked = sorted(others, key=lambda key: (key.phrase(rules) == key.phrase(_CLASSIC), not _is_variant(key)))
    return [phrase for key in (decks, *ranked) if (phrase := key.phrase(rules))]


def how_to_play(rules: Rules) -> list[tuple[str, str]]:
    """Headings and paragraphs for someone who has never played, true to these rules."""
    dealers = (
        "so does the dealer, one face down"
        if rules.shows_hole_card
        else "the dealer gets one, and a second only after you have played"
    )
    paragraphs = {topic: [text.format(rules=rules, dealers=dealers)] for topic, text in _TOPICS.items()}
    for key in KEYS.values():
        if key.topic:
            paragraphs[key.topic].append(key.sentence(rules))
    sections = [(topic, " ".join(filter(None, sentences))) for topic, sentences in paragraphs.items()]
    sections += [(table.title, side_bet_words(table)) for table in pay_tables(rules).values()]
    return [(topic, text) for topic, text in sections if text]


def what_is_different(rules: Rules) -> str:
    """For someone who knows blackjack, how a variant differs from it. Empty at an ordinary table."""
    return " ".join(filter(None, (key.sentence(rules) for key in KEYS.values() if _is_variant(key))))


def what_it_costs(ev: float, classic_ev: float) -> str:
    """A table's value by its chart, beside the usual game's."""

    def worth(value: float) -> str:
        return f"{'win' if value > 0 else 'lose'} {abs(value) * 100:.2f}"

    usual = f"at the Classic table you {worth(classic_ev)}"
    return f"Playing by the chart, you {worth(ev)} of every 100 chips that you bet here; {usual}."


def felt_legend(rules: Rules) -> list[str]:
    """What is printed on the felt, the most important first."""
    special = [key.phrase(rules) for key in KEYS.values() if _is_variant(key)]
    return [f"blackjack pays {rules.blackjack_pays}", *filter(None, special)]


def side_bet_words(table: PayTable) -> str:
    lines = ", ".join(f"{line.words} {chips_text(line.odds)}" for line in table.lines if line.odds)
    return f"A side bet that {table.about}. The best line pays, to 1: {lines or 'none'}."


def _is_variant(key: Key) -> bool:
    return key.group is Group.VARIANTS
