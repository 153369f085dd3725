"""Past results as CSV and JSON Lines."""

import csv
import io
import json
from collections.abc import Iterable
from decimal import Decimal

from upcard.files import FilePath, writing
from upcard.rules.chips import chips_number
from upcard.store.history import Result


def plain_values(row: dict[str, object]) -> dict[str, object]:
    return {key: chips_number(value) if isinstance(value, Decimal) else value for key, value in row.items()}


def write_csv(path: FilePath, results: Iterable[Result]) -> None:
    # The byte order mark lets spreadsheets see that names are UTF-8.
    with writing(path) as file, io.TextIOWrapper(file, encoding="utf-8-sig", newline="") as text:
        writer = csv.writer(text)
        writer.writerow(Result._fields)
        writer.writerows([_never_a_formula(value) for value in result] for result in results)


def write_jsonl(path: FilePath, results: Iterable[Result]) -> None:
    with writing(path) as file:
        for result in results:
            file.write(json.dumps(plain_values(result._asdict())).encode() + b"\n")


def _never_a_formula(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@")) else value
