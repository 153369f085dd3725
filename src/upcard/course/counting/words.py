"""What each lesson in counting says. No figure is written here: each comes from `figures.py`."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from upcard.counting.help import counted_words, tag_groups
from upcard.course.counting.figures import RISK, ShoeFigures, Starter
from upcard.course.rules_of_thumb import cell_words
from upcard.rules import DECK_SIZE, TEN, Rules
from upcard.rules.deck import deck_of, shoe_of
from upcard.sim.risk import ERRORS_IN_A_MARGIN
from upcard.strategy.chart import Chart
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import CountingSystem, count_text, true_count
from upcard.strategy.plan import BetStep, Plan
from upcard.strategy.plays import play_lines
from upcard.table.tray import decks_text
from upcard.text.grammar import plural

# An evening, and longer stretches.
HOURS_QUOTED = (4, 100, 1_000)
ABOUT = (
    "Counting is keeping one number in your head, which tells you when the cards left are good for you. "
    "These lessons start from nothing, and have no clock. Only the last few need the chart, which "
    "is the best move for each hand."
)

WAITING = "This lesson uses your table's own figures. They take a few seconds, the first time only."


class Reading(NamedTuple):
    """One page of a lesson: the `point` to remember, its reasons, and any `figures` under their headings."""

    point: str
    paragraphs: Sequence[tuple[str, str]]
    figures: Sequence[Sequence[str]] = ()


def why(rules: Rules, figures: ShoeFigures) -> list[Reading]:
    pays = (
        f"Aces and tens make blackjacks. Yours pays {rules.blackjack_pays}, while the dealer's takes only "
        "your bet. "
    )
    doubles = " Tens also make your doubles into good totals." if rules.double != "none" else ""
    helps = (
        f"{pays if rules.blackjack_payout > 1 else ''}On 12 to 16 the dealer must draw, and a ten busts the "
        f"hand, while you may stand.{doubles} Jacks, queens and kings are tens too."
    )
    shoes = {
        "Just shuffled": figures.ev,
        f"{figures.gone} small cards (2 to 6) have gone": figures.ev_without_small,
        f"{figures.gone} tens and aces have gone": figures.ev_without_high,
    }
    return [
        Reading(
            "Tens and aces help you. Small cards help the dealer.",
            [
                (
                    "The shoe",
                    f"This table deals from {decks_text(rules.decks)}, called the shoe. A card that has been "
                    "dealt stays out until the next shuffle, so the mix of cards left keeps changing.",
                ),
                ("Why", helps),
            ],
        ),
        Reading(
            "When small cards have gone, what is left is better for you.",
            [
                (
                    "Your edge",
                    "This is what you win or lose on average, with the best moves. An edge of -1% loses 1 "
                    "chip of every 100 that you bet. Below is this table's, worked out exactly.",
                ),
                (
                    "Counting",
                    "You do not memorise cards. You keep one number that says which kind has gone, and you "
                    "bet more when your edge is above zero.",
                ),
            ],
            [("The shoe", "Your edge"), *((shoe, f"{ev:+.2%}") for shoe, ev in shoes.items())],
        ),
    ]


def tags(rules: Rules, system: CountingSystem, figures: ShoeFigures) -> list[Reading]:
    rows = [("Cards", "Tag", "Your edge, as one goes")]
    for tag, cards in tag_groups(rules, system).items():
        effects = [figures.effects[card.value - 1] for card in deck_of(rules) if system.tag(card) == tag]
        effect = round(sum(effects) / len(effects), 4)
        rows.append((cards, count_text(tag), f"about {effect:+.2%}" if effect else "next to nothing"))
    meaning = (
        f"A tag is the points that you give a card when you see it. This set is called {system.name}. "
        "Plus is for cards that you are glad to see go, and minus for those that you wanted to keep."
    )
    return [Reading("Give every card that you see its tag.", [("Tags", meaning)], rows)]


def pairs(rules: Rules, system: CountingSystem) -> list[Reading]:
    deck = sorted(deck_of(rules), key=lambda card: (-card.value, card.rank != "K"))
    paragraphs = [
        ("Why", "Cards come fast, and most hands start with two. Read a pair as one number, and add that.")
    ]
    cancelling = (
        (one, other) for one in deck for other in deck if system.tag(one) == -system.tag(other) != 0
    )
    if pair := next(cancelling, None):
        first, second = (f"{counted_words(system, [card])} ({count_text(system.tag(card))})" for card in pair)
        paragraphs.append(("Cancelling", f"The {first} and the {second} add up to 0. Skip such a pair."))
    best = max(deck, key=system.tag)
    one, both = count_text(system.tag(best)), count_text(2 * system.tag(best))
    paragraphs.append(("Otherwise", f"Add the two tags. Two cards that each count {one} make {both}."))
    return [Reading("Take cards two at a time.", paragraphs)]


def running(rules: Rules, keeping: CountKeeping) -> list[Reading]:
    start, system = count_text(keeping.after_a_shuffle(rules)), keeping.system
    paragraphs = [
        (
            "How",
            f"Start at {start} after a shuffle. Add the tag of every card that you see: yours, the other "
            "players' and the dealer's. A face-down card counts once it is turned over.",
        ),
        (
            "Keep it",
            "Carry the total from one round to the next, and start again only at a shuffle. The higher it "
            "is, the better the cards left are for you.",
        ),
    ]
    if system.imbalance:
        why_start = (
            f"{system.name} is unbalanced: a whole deck adds up to {count_text(system.imbalance)}, not 0, so "
            "the count drifts as cards are dealt. The start allows for that, and you use the count as it is."
        )
        paragraphs.append((f"Why {start}", why_start))
    if rules.deck != "standard":
        paragraphs.append(("This table", "Its decks have no 10s, which the start counts as already seen."))
    return [Reading("The running count is the total of the tags since the shuffle.", paragraphs)]


def tray(rules: Rules) -> list[Reading]:
    held = rules.decks // 3 or 0.5
    how = (
        f"Judge the decks in the tray, and take them from the {rules.decks} in the shoe. With {held:g} in "
        f"the tray, that leaves {rules.decks - held:g}. The nearest half deck is close enough."
    )
    paragraphs = [
        (
            "The tray",
            "The dealer stacks used cards in a clear holder, the tray. Ours has a mark for each deck.",
        ),
        (
            "Why",
            "A few extra tens hardly matter among many cards, and matter a lot among few. So you need to "
            "know roughly how many decks are still to be dealt.",
        ),
        ("How", how),
    ]
    return [Reading("Decks left = decks in the shoe − decks in the tray.", paragraphs)]


def true(keeping: CountKeeping) -> list[Reading]:
    def example(running: int) -> str:
        return division_words(keeping, running, 2 * DECK_SIZE)

    paragraphs = [
        ("Why", "It says how good each deck left is. Your bets and plays go by this number."),
        ("Round down", f"With 2 decks left: {example(7)}"),
        ("Negatives", f"Down means lower, so a negative number moves away from zero. {example(-5)}"),
        ("Under a deck", f"Dividing by a half doubles. {division_words(keeping, 2, DECK_SIZE // 2)}"),
        ("Keep both", "Work it out afresh when you need it. The running count itself carries on unchanged."),
    ]
    return [Reading("True count = running count ÷ decks left, rounded down.", paragraphs)]


def bets(starter: Starter) -> list[Reading]:
    plan, kind = starter.plan, _kind(starter.plan)
    rows = [(kind.capitalize(), "Bet", "How often", "Your edge")]
    rows += [
        (counts_words(plan, step), f"{step.bet:,}", f"{share:.0%}", f"{edge:+.1%}")
        for step, (share, edge) in zip(plan.steps, starter.bets, strict=True)
    ]
    source = f"The figures come from {starter.rounds:,} simulated rounds at this table."
    if len(plan.steps) == 1:
        never = f"With this count, at this table, there is no bigger bet worth learning. {source}"
        return [Reading("Here, always bet the least.", [("Why", never)], rows)]
    reason = (
        "Most rounds favour the house, so bet little in those. Nearly all that a counter gains comes from "
        "betting more in the few good ones."
    )
    how = f"Before each deal, find the {kind} below and make its bet. This is your starter plan. {source}"
    return [Reading(f"Bet more as the {kind} rises.", [("Why", reason), ("How", how)], rows)]


def insurance(plan: Plan) -> list[Reading]:
    shoe = shoe_of(plan.rules)
    tens = sum(card.value == TEN for card in shoe) / (len(shoe) - 1)
    paragraphs = [
        (
            "Insurance",
            "When the dealer shows an ace, you may bet half your bet that the dealer's other card is a ten. "
            "It pays 2 to 1, so it is worth taking only if more than a third of the cards left are tens.",
        ),
        ("Why", f"In a full shoe here they are {tens:.1%}, which is too few. A high count means more."),
    ]
    if not (index := next((index for index in plan.indices if index.cell is None), None)):
        never = "This count never shows enough tens at this table to make it pay."
        return [Reading("Here, never insure.", [*paragraphs, ("But", never)])]
    start = count_text(index.counts.start)
    meaning = (
        f"The count at which the best move changes is called an index. Insurance's is {start}. It is "
        "the same whatever hand you hold."
    )
    point = f"Insure at a {_kind(plan)} of {start} or more. Otherwise decline."
    return [Reading(point, [*paragraphs, ("Index", meaning)])]


def plays(starter: Starter, chart: Chart) -> list[Reading]:
    plan = starter.plan
    lines = play_lines(plan.rules, plan.strategy(chart))
    if not (rows := [(cell_words(line.cell).capitalize(), line.play) for line in lines if line.cell]):
        return [Reading("Here, always follow the chart.", [("Why", "No move changes with this count.")])]
    meaning = (
        "The chart is the best move for each hand in a full shoe. A few close calls change at a certain "
        f'{_kind(plan)}, called the hand\'s index. "From +2" means at +2 or more. A hard hand has no '
        "ace counting 11, and T is any card worth ten."
    )
    among = "With insurance, these" if plan.rules.insurance else "These"
    worth = f"{among} give {starter.plays_share:.0%} of what learning every index would gain."
    paragraphs = [("Index", meaning), ("Worth", worth)]
    return [Reading("Follow the chart, except for these hands.", paragraphs, [("Your hand", "Move"), *rows])]


def expect(starter: Starter) -> list[Reading]:
    plan, pace = starter.plan, starter.plan.rounds_per_hour
    win, margin, swing = (
        starter.win * pace,
        ERRORS_IN_A_MARGIN * starter.error * pace,
        starter.sd * sqrt(pace),
    )
    average = (
        f"Played perfectly, at {pace} rounds an hour, your plan {'wins' if win > 0 else 'loses'} about "
        f"{abs(win):,.1f} chips an hour. The simulation could be out by {margin:,.1f} either way."
    )
    swings = f"One hour in three ends more than {swing:,.0f} chips above or below that average."
    rows = [("Hours played", "Average result", "Chance of being behind")]
    rows += [
        (f"{hours:,}", f"{win * hours:+,.0f}", _chance_text(chance_behind(starter, hours)))
        for hours in HOURS_QUOTED
    ]
    bankroll = "Your bankroll is all the chips that you have set aside to play with."
    if starter.wins:
        point = "The gain is small and slow, and the swings are large."
        hours = (starter.sd / starter.win) ** 2 / pace
        needs = [
            (
                "Bankroll",
                f"{bankroll} This plan needs {plan.bankroll:,} for a {RISK:.0%} risk of losing it all.",
            ),
            ("Hours", f"It takes about {hours:,.0f} hours before five counters in six are ahead."),
        ]
    else:
        point = "This plan does not beat this table."
        better = "Look for better rules, a dealer who shuffles less often, or a wider range of bets."
        needs = [("Bankroll", f"{bankroll} None is enough for a plan that does not win. {better}")]
    casino = (
        "Real mistakes cost more than these figures allow for, and a casino may refuse to deal to a counter. "
        "Upcard is for play chips."
    )
    return [
        Reading(point, [("The average", average), ("The swings", swings)], rows),
        Reading("Never count on winning.", [*needs, ("In a casino", casino)]),
    ]


def graded(plan: Plan) -> list[Reading]:
    others = plural(plan.seats - 1, "computer player")
    company = f" beside {others}, whose cards count too" if plan.seats > 1 else ""
    paragraphs = [
        (
            "The table",
            f"You sit{company}. You have {plan.bankroll:,} chips and your starter plan, which you can look "
            "at whenever you like. There is no clock.",
        ),
        (
            "Each round",
            f"Bet by the {_kind(plan)}, play by the chart and your indices, and count every card. Hint gives "
            "the rule for a hand. Now and then you are asked for the running count. The table writes T for "
            "any card worth ten.",
        ),
        (
            "To pass",
            "Play one clean shoe: no wrong count, bet or play from one shuffle to the next. Each shuffle "
            "starts a fresh try.",
        ),
    ]
    return [Reading("Put it all together.", paragraphs)]


def chance_behind(starter: Starter, hours: float) -> float:
    rounds = hours * starter.plan.rounds_per_hour
    return NormalDist(starter.win * rounds, starter.sd * sqrt(rounds)).cdf(0)


def counts_words(plan: Plan, step: BetStep) -> str:
    """The counts at which a step's bet is made."""
    following = next((each.count for each in plan.steps if each.count > step.count), None)
    if following is None:
        return f"{count_text(step.count)} or more" if plan.steps[1:] else "any"
    low, high = count_text(step.count), count_text(following - 1)
    return f"{high} or less" if step == plan.steps[0] else low if low == high else f"{low} to {high}"


def division_words(keeping: CountKeeping, running: float, cards_left: int) -> str:
    exact, rounded = true_count(running, cards_left), count_text(keeping.judge(running, cards_left))
    division = f"{count_text(running)} ÷ {cards_left / DECK_SIZE:g}"
    if exact.denominator == 1:
        return f"{division} is {rounded}."
    return f"{division} is {round(float(exact), 2):+g}, which rounds down to {rounded}."


def _chance_text(chance: float) -> str:
    """Nothing is certain."""
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"


def _kind(plan: Plan) -> str:
    return "running count" if plan.counting.system.imbalance else "true count"
