"""The store's tables. Its format is the number of migrations; a released migration never changes."""

APPLICATION_ID = 0x505A5455  # "PZTU"

MIGRATIONS = (
    (
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",  # values are JSON
        "CREATE TABLE collections (path BLOB PRIMARY KEY, title TEXT NOT NULL)",
        "CREATE TABLE own_levels (id INTEGER PRIMARY KEY, board TEXT NOT NULL UNIQUE, sok TEXT NOT NULL)",
        """CREATE TABLE unfinished (
            board TEXT PRIMARY KEY,
            moves TEXT NOT NULL,
            made INTEGER NOT NULL,  -- the rest can be redone
            helped_from INTEGER  -- the first move that is the solver's
        )""",
        """CREATE TABLE top_boards (
            list TEXT NOT NULL,  -- the word list's fingerprint
            rules TEXT NOT NULL,
            size TEXT NOT NULL,
            objective TEXT NOT NULL,
            board TEXT NOT NULL,  -- in canonical form
            value INTEGER NOT NULL,
            hits INTEGER NOT NULL,
            PRIMARY KEY (list, rules, size, objective, board)
        )""",
        """CREATE TABLE solutions (
            board TEXT NOT NULL,
            finder TEXT NOT NULL,
            metric TEXT NOT NULL,
            lurd TEXT NOT NULL,
            first_count INTEGER NOT NULL,  -- of the metric
            second_count INTEGER NOT NULL,  -- of the other one, which breaks ties
            proven INTEGER NOT NULL,
            PRIMARY KEY (board, finder, metric)
        )""",
    ),
)
