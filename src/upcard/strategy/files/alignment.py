"""Lines a grid's row up with its heading."""

from upcard.errors import UnreadableError, quoted
from upcard.strategy.files.columns import FIRST_ROLES, LAST_ROLES, Columns
from upcard.strategy.files.labels import read_rows, read_upcard
from upcard.strategy.files.layouts import Heading
from upcard.strategy.files.moves import read_key, read_wishes
from upcard.strategy.files.sheet import Line


def parted(line: Line, heading: Heading) -> tuple[list[str], list[str], dict[int, str]]:
    """A row's labels, its text under each heading, and by place whatever else it holds."""
    places, width = list(heading.columns), len(heading.columns)
    if heading.is_spaced:
        return _spaced(line, width)
    # A row starts late if the heading has no corner, or an unquoted label such as A,7 takes two cells.
    shift = 0
    while read_upcard(line.cell(places[0] + shift)) or (places[0] + shift == 0 and read_rows(line.cell(0))):
        if len(line.cells) <= places[-1] + shift + 1 and places[0] + shift > 0:
            break
        shift += 1
    if places[0] + shift == 0 and len(line.cells) == width + 1 and not heading.line.cell(width):
        shift = int(not read_wishes(line.cell(0)))
    places = [place + shift for place in places]
    others = {place: cell for place, cell in enumerate(line.cells) if cell and place not in places}
    labelled = [place for place in others if place < places[0]] or list(others)[: places[0] == 0]
    labels = _labels(line, labelled, heading)
    others = {place: cell for place, cell in others.items() if place not in labelled}
    extra, texts = line.cell(places[-1] + 1), [line.cell(place) for place in places]
    is_headed = heading.line.cell(places[-1] + 1 - shift)
    is_key = any(read_key(list(others.values()))) or len(extra) > 2 + max(map(len, texts))
    if read_wishes(extra) and not is_headed and not is_key:
        raise _miscounted(",".join(labels), width + 1, width)
    return labels, texts, {place - shift: cell for place, cell in others.items()}


def _labels(line: Line, places: list[int], heading: Heading) -> list[str]:
    """Where several cells label a row, their headings may say what each is."""
    if len(places) < 2:
        return [line.cell(place) for place in places]
    columns = Columns.of(heading.line, FIRST_ROLES | LAST_ROLES)
    if "hand" in columns.roles and columns.roles.keys() & {"soft", "pair"}:
        label, section = columns.hand(line, "hard")
        return [section or "hard", label]
    return [line.cell(place) for place in places if place not in columns.roles.get("ordinal", ())]


def _spaced(line: Line, width: int) -> tuple[list[str], list[str], dict[int, str]]:
    words = " ".join(line.filled).split()
    moves = [place for place, word in enumerate(words) if place and (read_wishes(word) or word == "-")]
    start = min(moves, default=len(words))
    if len(words) > width and len(moves) < width and read_rows(" ".join(words[:-width])) is not None:
        start = min(start, len(words) - width)
    label, texts, rest = " ".join(words[:start]), words[start : start + width], words[start + width :]
    is_surplus = bool(rest and read_wishes(rest[0])) and not any(read_key([" ".join(rest)]))
    if len(texts) == width and not is_surplus:
        return [label], texts, {width + 1: " ".join(rest)} if rest else {}
    if read_rows(label) and 2 * len(moves) > width:
        raise _miscounted(label, len(words) - start, width)
    return [], [""] * width, {}


def _miscounted(label: str, found: int, wanted: int) -> UnreadableError:
    return UnreadableError(
        f"row {quoted(label)} has {found} moves under {wanted} upcards. Give one each, with - for a blank."
    )
