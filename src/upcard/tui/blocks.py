"""Laying out rectangles of styled text."""

from collections.abc import Sequence

from rich.text import Text

Block = list[Text]


def width_of(block: Block) -> int:
    return max((line.cell_len for line in block), default=0)


def centred(block: Block, width: int) -> Block:
    """Each line centred by itself."""
    return [Text.assemble(" " * max(0, (width - line.cell_len) // 2), line) for line in block]


def padded(line: Text, width: int) -> Text:
    """The line cut or filled to exactly this width."""
    fitted = Text.assemble(line)
    fitted.truncate(width, overflow="ellipsis", pad=True)
    return fitted


def beside(blocks: Sequence[Block], gap: int = 0) -> Block:
    """Blocks side by side, level at the top."""
    height = max(map(len, blocks), default=0)
    columns = [
        [padded(line, width) for line in block + [Text()] * (height - len(block))]
        for block, width in zip(blocks, map(width_of, blocks), strict=True)
    ]
    return [Text(" " * gap).join(row) for row in zip(*columns, strict=True)]


def flow(items: Sequence[Text], width: int, gap: int = 2) -> Block:
    """Items in as few lines as will hold them, never breaking one."""
    lines: Block = []
    for item in items:
        if lines and lines[-1].cell_len + gap + item.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], " " * gap, item)
        else:
            lines.append(item)
    return lines


def as_text(block: Block) -> Text:
    return Text("\n", no_wrap=True, overflow="crop").join(block)
