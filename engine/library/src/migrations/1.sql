CREATE TABLE imports (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    name      TEXT NOT NULL,
    time      INTEGER NOT NULL DEFAULT (unixepoch()),
    games     INTEGER NOT NULL DEFAULT 0,
    studies   INTEGER NOT NULL DEFAULT 0,
    positions INTEGER NOT NULL DEFAULT 0
);

-- What a record is searched by. An outcome is 0 if unknown, 1 or 2 if Black or White won, or 3.
CREATE TABLE records (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    kind         TEXT NOT NULL,
    import       INTEGER, -- NULL for the user's own work
    fingerprint  BLOB NOT NULL,
    rules        TEXT NOT NULL,
    name         TEXT NOT NULL,
    black        TEXT NOT NULL,
    white        TEXT NOT NULL,
    event        TEXT NOT NULL,
    lower_black  TEXT NOT NULL,
    lower_white  TEXT NOT NULL,
    lower_event  TEXT NOT NULL,
    date         TEXT NOT NULL,
    outcome      INTEGER NOT NULL,
    opening_rule TEXT NOT NULL,
    opening      TEXT NOT NULL,
    first_moves  TEXT NOT NULL, -- three of them
    first_key    INTEGER,       -- of the position after those
    moves        INTEGER NOT NULL
);
CREATE INDEX records_by_fingerprint ON records (fingerprint);
CREATE INDEX records_by_rules ON records (rules);

-- The record itself: SGF, or the bytes of a RenLib library or a Yixin database.
CREATE TABLE bodies (
    record   INTEGER PRIMARY KEY,
    format   TEXT NOT NULL,
    encoding TEXT, -- if the user named it
    body     BLOB NOT NULL
);

-- Records that a later import held too, and keeps if the first is undone.
CREATE TABLE repeats (
    record INTEGER NOT NULL,
    import INTEGER NOT NULL,
    PRIMARY KEY (record, import)
) WITHOUT ROWID;

-- Each position on a game's main line, with the move that followed.
CREATE TABLE visits (
    position INTEGER NOT NULL,
    record   INTEGER NOT NULL,
    next     INTEGER NOT NULL,
    outcome  INTEGER NOT NULL,
    PRIMARY KEY (position, record)
) WITHOUT ROWID;

-- The counts of visits, for the positions that have too many to count when asked.
CREATE TABLE tallies (
    position INTEGER NOT NULL,
    next     INTEGER NOT NULL,
    outcome  INTEGER NOT NULL,
    games    INTEGER NOT NULL,
    PRIMARY KEY (position, next, outcome)
) WITHOUT ROWID;

-- What each record says of a position, even if only that it is there.
CREATE TABLE notes (
    position   INTEGER NOT NULL,
    rank       INTEGER NOT NULL,
    record     INTEGER NOT NULL,
    symmetry   INTEGER NOT NULL,
    comment    TEXT NOT NULL,
    properties TEXT NOT NULL,
    PRIMARY KEY (position, rank, record DESC, symmetry, comment, properties)
) WITHOUT ROWID;
