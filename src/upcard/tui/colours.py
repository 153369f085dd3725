"""The colours of a table."""

from dataclasses import dataclass

from textual.theme import Theme


@dataclass(frozen=True)
class Colours:
    felt: str
    rail: str
    text: str
    muted: str
    gold: str
    card: str
    red: str
    black: str
    back: str
    win: str
    lose: str

    def as_theme(self, name: str) -> Theme:
        return Theme(
            name=name,
            primary=self.gold,
            accent=self.gold,
            foreground=self.text,
            background=self.felt,
            surface=self.felt,
            panel=self.rail,
            variables={"text-muted": self.muted},
        )


THEMES = {
    "felt": Colours(
        felt="#0d5c38",
        rail="#0a2e20",
        text="#f4f1e4",
        muted="#a5cdb5",
        gold="#f5cd5b",
        card="#fdfbf3",
        red="#c81e2d",
        black="#1a1a22",
        back="#a3262f",
        win="#a8f0a0",
        lose="#ffb0a3",
    ),
    "c64": Colours(
        felt="#352879",
        rail="#6C5EB5",
        text="#FFFFFF",
        muted="#FFFFFF",
        gold="#B8C76F",
        card="#FFFFFF",
        red="#68372B",
        black="#352879",
        back="#6C5EB5",
        win="#B8C76F",
        lose="#FFFFFF",
    ),
    "videocart": Colours(
        felt="#101010",
        rail="#2a2118",
        text="#FDFDFD",
        muted="#909090",
        gold="#f0b050",
        card="#FDFDFD",
        red="#FF3153",
        black="#4B3FF3",
        back="#02CC5D",
        win="#91FFA6",
        lose="#FF3153",
    ),
}


def colours_of(theme: str) -> Colours:
    return THEMES.get(theme, THEMES["felt"])
