"""The store's tables. Its format is the number of migrations; a released migration never changes."""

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
    (
        """CREATE TABLE records (  -- solutions and snapshots
            id INTEGER PRIMARY KEY,
            board TEXT NOT NULL,
            finder TEXT NOT NULL,
            kind TEXT NOT NULL,
            deleted INTEGER NOT NULL DEFAULT 0,  -- if not 0, its place among the level's deletions
            move_count INTEGER NOT NULL,
            push_count INTEGER NOT NULL,
            fewest_moves INTEGER NOT NULL DEFAULT 0,  -- proven
            fewest_pushes INTEGER NOT NULL DEFAULT 0,
            hinted INTEGER NOT NULL DEFAULT 0,
            imported TEXT UNIQUE,  -- a hash of it as it was imported, which renaming does not change
            current INTEGER,  -- where a saved game's * stands
            title TEXT NOT NULL DEFAULT '',
            notes TEXT NOT NULL DEFAULT '',
            lurd TEXT NOT NULL
        )""",
        "CREATE INDEX records_by_board ON records (board, kind, deleted, finder)",
        """INSERT INTO records
                (board, finder, kind, lurd, move_count, push_count, fewest_moves, fewest_pushes)
            SELECT board, finder, 'solution', lurd,
                CASE metric WHEN 'moves' THEN first_count ELSE second_count END AS move_count,
                CASE metric WHEN 'moves' THEN second_count ELSE first_count END AS push_count,
                max(metric = 'moves' AND proven = 1), max(metric = 'pushes' AND proven = 1)
            FROM solutions GROUP BY board, finder, lurd, move_count, push_count ORDER BY min(rowid)""",
        "DROP TABLE solutions",
        """CREATE TABLE levels (  -- those with records or a game; format 1 had only the hash in `board`
            id INTEGER PRIMARY KEY,
            board TEXT NOT NULL UNIQUE,
            twin TEXT NOT NULL,  -- the same for twins
            heading TEXT,  -- of the collection from which it was imported
            title TEXT NOT NULL,
            author TEXT NOT NULL,
            notes TEXT NOT NULL,
            xsb TEXT NOT NULL
        )""",
        "CREATE INDEX levels_by_twin ON levels (twin, board)",
        """CREATE TABLE headings (  -- what an imported collection says about itself
            id TEXT PRIMARY KEY,  -- a hash of the title and the author
            title TEXT NOT NULL,
            author TEXT NOT NULL,
            notes TEXT NOT NULL
        )""",
        "ALTER TABLE unfinished ADD COLUMN hinted INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE own_levels ADD COLUMN place INTEGER NOT NULL DEFAULT 0",
        "UPDATE own_levels SET place = id",
    ),
    (
        """CREATE TABLE rounds (  -- of Ruzzle practice; words are their tiles' letters, parted by spaces
            id INTEGER PRIMARY KEY,
            ended INTEGER NOT NULL,  -- Unix time
            board TEXT NOT NULL,
            canonical TEXT NOT NULL,  -- the same for the board turned or mirrored
            bonus TEXT NOT NULL,  -- JSON: [row, column, bonus] each
            origin TEXT NOT NULL,  -- dealt, drill or given
            difficulty TEXT,
            dice TEXT NOT NULL,
            drilled TEXT NOT NULL,
            replay INTEGER NOT NULL,
            source TEXT NOT NULL,  -- JSON, as is the name, since a path need not be UTF-8
            list_name TEXT NOT NULL,
            list TEXT NOT NULL,  -- the word list's fingerprint
            rules TEXT NOT NULL,  -- JSON: the fields of Rules
            seconds REAL,  -- on the clock, if there was one
            elapsed REAL NOT NULL,
            found TEXT NOT NULL,
            missed TEXT NOT NULL,  -- those worth studying
            word_count INTEGER NOT NULL,
            score INTEGER,
            possible INTEGER
        )""",
        "CREATE INDEX rounds_by_board ON rounds (canonical)",
    ),
    (
        # Formats 1 and 2 counted every climb as a hit. The version is still that of the file as it came.
        "UPDATE top_boards SET hits = 0 WHERE (SELECT user_version FROM pragma_user_version) < 3",
        # With no list chosen, format 3 meant `english` if it had been used and `english-game` had not.
        """WITH
            texts AS (SELECT name, CAST(value AS TEXT) AS json FROM settings),
            sound AS (SELECT * FROM texts WHERE json_valid(json)),
            used AS (SELECT key FROM json_each((SELECT json FROM sound WHERE name = 'ruzzle.lists')))
        INSERT OR REPLACE INTO settings SELECT 'ruzzle.list', '"english"'
            WHERE NOT EXISTS (SELECT 1 FROM sound WHERE name = 'ruzzle.list' AND json GLOB '"?*"')
            AND NOT EXISTS (SELECT 1 FROM used WHERE key = 'english-game')
            AND (EXISTS (SELECT 1 FROM used WHERE key = 'english')
                OR EXISTS (SELECT 1 FROM top_boards)
                OR EXISTS (SELECT 1 FROM settings WHERE name GLOB 'ruzzle.proven.*'))""",
    ),
    (
        """CREATE TABLE own_collections (
            id INTEGER PRIMARY KEY,
            title TEXT NOT NULL,
            author TEXT NOT NULL,
            notes TEXT NOT NULL
        )""",
        "INSERT INTO own_collections VALUES (1, 'My levels', '', '')",
        "ALTER TABLE own_levels ADD COLUMN collection INTEGER NOT NULL DEFAULT 1",
    ),
)
