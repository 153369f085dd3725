"""Past results as CSV and JSON Lines."""

import codecs
import csv
import json
import os
from collections.abc import Iterable
from decimal import Decimal

from upcard.files import FilePath, writing
from upcard.history.model import Result
from upcard.rules import chips_number


def plain_values(row: dict[str, object]) -> dict[str, object]:
    return {key: chips_number(value) if isinstance(value, Decimal) else value for key, value in row.items()}


def write_csv(path: FilePath, results: Iterable[Result]) -> None:
    with writing(path) as file:
        # The byte order mark lets spreadsheets see that names are UTF-8. It belongs only at a file's start.
        if not os.fstat(file.fileno()).st_size:
            file.write(codecs.BOM_UTF8)
        text = codecs.getwriter("utf-8")(file)
        plain, quoting = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        plain.writerow(Result._fields)
        for result in results:
            # Many spreadsheets part columns at a semicolon too.
            writer = quoting if any(isinstance(value, str) and ";" in value for value in result) else plain
            writer.writerow(map(_never_a_formula, result))


def write_jsonl(path: FilePath, results: Iterable[Result]) -> None:
    with writing(path) as file:
        for result in results:
            file.write(json.dumps(plain_values(result._asdict())).encode() + b"\n")


def _never_a_formula(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@")) else value
