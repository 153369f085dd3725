import pytest

from upcard.errors import UnreadableError
from upcard.text.numbers import read_money, read_number, read_penetration, read_risk, read_whole

READERS = (read_number, read_whole, read_money, read_risk, read_penetration)


@pytest.mark.parametrize(
    ("read", "value", "spellings"),
    [
        (
            read_money,
            2500,
            [2500, 2500.0, "2,500", "$2,500.00", "2.5K", "2.5 k", "2 500 €", "2'500", "2_500"],
        ),
        (read_whole, 1_125_000, ["1,125,000", "1.125M", "1.125e6", "1125k"]),
        (read_whole, -2, ["-2", "\N{MINUS SIGN}2", "- 2", -2.0]),
        (read_number, 1.5, ["1.5", "1,5", "1½", "1 ½", "+1.50", 1.5]),
        (read_number, 0.0001, ["1e-4", ".0001", "0,0001"]),
        (read_risk, 0.05, ["5%", "5", "5,0 %", 5]),
        (read_risk, 0.005, ["0.5%", ",5 %"]),
        (read_risk, 0.01, ["1"]),
        (read_penetration, 0.75, ["75%", "75", 0.75, "0,750", "4.5/6", "4½ / 6", "1.5/2", "3/4", "'75 %'"]),
        (read_penetration, 0.015, ["1.5%"]),
        (read_penetration, 1, ["1", "100", "6/6"]),
    ],
)
def test_spellings(read, value, spellings):
    assert [read(typed) for typed in spellings] == [value] * len(spellings)


@pytest.mark.parametrize(
    ("read", "cause", "spellings"),
    [
        (read_money, "not a whole amount", ["10.000", "2.5", "-5", "1,00", "075,000", "1.000,00", "5%"]),
        (read_whole, "not a whole number", ["2.5", "2,5", "1,5M", "1e-3", "10.000", "k"]),
        (read_whole, r"whole number\. Round it up or down\.$", ["2.5", 2.5, ".75"]),
        (read_whole, "Write it like", ["10.000", "many"]),
        (read_risk, r"could mean 0\.5% or 50%", ["0.5", ".5", 0.5]),
        (read_risk, "not a percentage", ["-5%", "5%%"]),
        (read_penetration, "could mean decks dealt", ["1.5", 1.5, "2", "4,5", 8]),
        (read_penetration, "not a share of the shoe", ["120%", "101", "7/6", "0/0", "-0.5", "4.5/", "3/4%"]),
    ],
)
def test_what_is_unclear_is_refused(read, cause, spellings):
    for typed in spellings:
        with pytest.raises(UnreadableError, match=cause):
            read(typed)


@pytest.mark.parametrize("read", READERS)
def test_what_is_no_number_is_refused(read):
    for typed in ("", " ", "nan", "inf", "1e999", "0x10", "1 2", "²", "9" * 5000, True, None, [1]):
        with pytest.raises(UnreadableError):
            read(typed)
