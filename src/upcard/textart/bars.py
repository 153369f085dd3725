"""Values as bars of text."""


def value_bar(value: float, scale: float, half: int) -> tuple[str, str]:
    """The two sides of a bar that grows left of its axis for a loss and right for a gain."""
    steps = round(min(1.0, abs(value) / scale) * half * 2)
    whole, part = "█" * (steps // 2), steps % 2
    return (
        (f"{'▐' * part + whole:>{half}}", " " * half)
        if value < 0
        else (" " * half, f"{whole + '▌' * part:<{half}}")
    )
