"""A saved table."""

from upcard.engine.codec import (
    Json,
    decode_record,
    decode_rules,
    encode_cards,
    encode_record,
    encode_rules,
    encode_table,
)
from upcard.engine.table import decode_table

__all__ = [
    "Json",
    "decode_record",
    "decode_rules",
    "decode_table",
    "encode_cards",
    "encode_record",
    "encode_rules",
    "encode_table",
]
