"""The save format. A file of version N has had the first N migrations; released ones never change."""

APPLICATION_ID = int.from_bytes(b"UpCd")

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE games (
            key TEXT PRIMARY KEY,
            title TEXT NOT NULL,
            rules TEXT NOT NULL,
            state TEXT NOT NULL,
            revision INTEGER NOT NULL
        )""",
        """CREATE TABLE rounds (
            id INTEGER PRIMARY KEY,
            game TEXT NOT NULL REFERENCES games,
            played_at TEXT NOT NULL,
            dealer TEXT NOT NULL,
            record TEXT NOT NULL
        )""",
        """CREATE TABLE results (
            round INTEGER NOT NULL REFERENCES rounds,
            seat INTEGER NOT NULL,
            player TEXT NOT NULL,
            bet INTEGER NOT NULL,
            net_tenths INTEGER NOT NULL,
            bankroll_tenths INTEGER NOT NULL,
            hands TEXT NOT NULL,
            outcomes TEXT NOT NULL,
            PRIMARY KEY (round, seat)
        ) WITHOUT ROWID""",
    ),
    (
        """CREATE TABLE drill_cards (
            game TEXT NOT NULL,
            kind TEXT NOT NULL,
            number INTEGER NOT NULL,
            up INTEGER NOT NULL,
            level INTEGER NOT NULL,
            seen_at REAL NOT NULL,
            asked INTEGER NOT NULL,
            missed INTEGER NOT NULL,
            error_cost REAL NOT NULL,
            PRIMARY KEY (game, kind, number, up)
        ) WITHOUT ROWID""",
        "CREATE TABLE drill_scans (game TEXT PRIMARY KEY, round INTEGER NOT NULL)",
    ),
    (
        "CREATE TABLE table_names (name TEXT PRIMARY KEY, game TEXT NOT NULL, rules TEXT NOT NULL)",
        # `net_tenths` includes `side_net_tenths`, but `bet` is the main bet alone.
        "ALTER TABLE results ADD COLUMN side_staked INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE results ADD COLUMN side_net_tenths INTEGER NOT NULL DEFAULT 0",
        # A list of objects, each with a side bet's name, bet, winning line (or null) and net_tenths.
        "ALTER TABLE results ADD COLUMN side_bets TEXT NOT NULL DEFAULT '[]'",
    ),
)

FORMAT_VERSION = len(MIGRATIONS)
