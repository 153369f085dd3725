"""A table's rules in words."""

from upcard.rules.rules import Rules
from upcard.wording.hands import plural

RULE_MEANINGS = {
    "decks": "decks in the shoe",
    "hit_soft_17": "the dealer draws on soft 17",
    "blackjack_pays": "what a blackjack wins",
    "peek": "the dealer checks for blackjack first",
    "double": "totals that may double",
    "double_after_split": "a split hand may double",
    "max_hands": "most hands a seat can split to",
    "split_by": "what makes a pair",
    "resplit_aces": "split aces may split again",
    "hit_split_aces": "split aces play on",
    "surrender": "surrender, for half the bet",
    "insurance": "insurance is offered under an ace",
    "reshuffle_at": "shuffle with this many cards left, or fewer",
    "deal_order": "who gets cards first",
    "settle": "when a bust or a blackjack moves chips",
    "seats": "most players",
    "min_bet": "least bet",
    "max_bet": "greatest bet",
    "stake": "chips a new player gets",
}


def rules_line(rules: Rules) -> list[str]:
    """The house rules in short phrases: the decks, then what is unusual, and then the rest."""
    decks, *phrases = _phrases(rules)
    usual = _phrases(Rules())
    return [decks, *sorted(phrases, key=lambda phrase: phrase in usual)]


def _phrases(rules: Rules) -> list[str]:
    phrases = [
        plural(rules.decks, "deck"),
        f"blackjack {rules.blackjack_pays}",
        f"dealer {'hits' if rules.hit_soft_17 else 'stands on'} soft 17",
        "no double" if rules.double == "none" else f"double {rules.double}",
        "no split" if rules.max_hands == 1 else f"split to {rules.max_hands}",
    ]
    extras = {
        "no peek": not rules.peek,
        "late surrender": rules.surrender == "late",
        "double after split": rules.max_hands > 1 and rules.double != "none" and rules.double_after_split,
        "resplit aces": rules.max_hands > 2 and rules.resplit_aces,
        "hit split aces": rules.max_hands > 1 and rules.hit_split_aces,
    }
    return phrases + [phrase for phrase, applies in extras.items() if applies]


def how_to_play(rules: Rules) -> list[tuple[str, str]]:
    """Headings and paragraphs for someone who has never played, true to these rules."""
    soft_17 = "but draws on a soft 17" if rules.hit_soft_17 else "soft or not"
    dealer_blackjack = (
        "The dealer checks for blackjack before you play."
        if rules.peek
        else "The dealer does not check for blackjack, so it takes doubled and split bets too."
    )
    sections = [
        ("The aim", "Get closer to 21 than the dealer without going over. Over 21 is a bust, and loses."),
        (
            "Cards",
            "2 to 10 count their number; J, Q and K count 10; an ace counts 11, or 1 if 11 would bust. "
            "A hand with an ace as 11 is soft.",
        ),
        (
            "A round",
            f"Bet {rules.min_bet:,} to {rules.max_bet:,} chips. You get two cards; so does the dealer, one "
            "face down. A win pays your bet, and a tie (a push) returns it. An ace and a ten-card as your "
            f"first two are a blackjack, which pays {rules.blackjack_pays}.",
        ),
        (
            "The dealer",
            f"Plays last: draws to 16 and stands on 17, {soft_17}. {dealer_blackjack}",
        ),
        ("Hit", "Take a card, as often as you like."),
        ("Stand", "Keep what you have."),
    ]
    if rules.double != "none":
        totals = "any two cards" if rules.double == "any" else f"two cards totalling {rules.double}"
        after = "" if rules.double_after_split or rules.max_hands == 1 else " Not after a split."
        sections.append(("Double", f"On {totals}, double your bet and take exactly one card.{after}"))
    if rules.max_hands > 1:
        aces = "play on as usual" if rules.hit_split_aces else "get one card each"
        sections.append(
            (
                "Split",
                f"Two cards of one {rules.split_by} can become two hands, each with your bet, "
                f"up to {rules.max_hands} hands. Split aces {aces}.",
            )
        )
    if rules.surrender == "late":
        sections.append(("Surrender", "Give up your first two cards and get half your bet back."))
    if rules.insurance:
        sections.append(
            (
                "Insurance",
                "Under a dealer's ace, bet half as much again that the dealer has blackjack. "
                "It pays 2 to 1, and is usually a poor bet.",
            )
        )
    return sections
