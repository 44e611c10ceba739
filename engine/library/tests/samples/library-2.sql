BEGIN TRANSACTION;
CREATE TABLE bodies (
    record   INTEGER PRIMARY KEY,
    format   TEXT NOT NULL,
    encoding TEXT, -- if the user named it
    body     BLOB NOT NULL
);
INSERT INTO "bodies" VALUES(1,'lib',NULL,X'FF52656E4C6962FF0304FFFFFFFFFFFFFFFFFFFF0008CED2B5C4BFAABED6D1D0BEBF00007800698489990001C6D6D4C208BADAC6E5B1D8CAA4B5C4BFAABED60D0AB5DAB6FED0D00061000000674033430001C8F50000684808D6B1D6B800');
CREATE TABLE imports (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    name      TEXT NOT NULL,
    time      INTEGER NOT NULL DEFAULT (unixepoch()),
    games     INTEGER NOT NULL DEFAULT 0,
    studies   INTEGER NOT NULL DEFAULT 0,
    positions INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "imports" VALUES(1,'study.lib',1798600243,0,1,7);
CREATE TABLE notes (
    position   INTEGER NOT NULL,
    rank       INTEGER NOT NULL,
    record     INTEGER NOT NULL,
    symmetry   INTEGER NOT NULL,
    comment    TEXT NOT NULL,
    properties TEXT NOT NULL,
    PRIMARY KEY (position, rank, record DESC, symmetry, comment, properties)
) WITHOUT ROWID;
INSERT INTO "notes" VALUES(-7766263617359769794,2,1,2,'直指','');
INSERT INTO "notes" VALUES(-6482973212558358050,2,1,7,'浦月
黑棋必胜的开局
第二行','');
INSERT INTO "notes" VALUES(-3600434012783911567,2,1,0,'我的开局研究','');
INSERT INTO "notes" VALUES(-2103673864572916365,2,1,2,'','LB ig:a
MA ig
LB cl:弱
');
INSERT INTO "notes" VALUES(-1977426369180182565,3,1,0,'','');
INSERT INTO "notes" VALUES(4471336321428787486,3,1,0,'','');
INSERT INTO "notes" VALUES(6082371610329301616,3,1,7,'','');
CREATE TABLE originals (
    fingerprint BLOB PRIMARY KEY,
    record      INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "originals" VALUES(X'60AD2CD33CAECDC0FCCB67E8699AB6AA',1);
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
INSERT INTO "records" VALUES(1,'study',NULL,X'00000000000000000000000000000000','renju','study.lib','','','','','','','',0,'none','','',NULL,5);
CREATE TABLE repeats (
    record INTEGER NOT NULL,
    import INTEGER NOT NULL,
    PRIMARY KEY (record, import)
) WITHOUT ROWID;
CREATE TABLE tallies (
    position INTEGER NOT NULL,
    next     INTEGER NOT NULL,
    outcome  INTEGER NOT NULL,
    games    INTEGER NOT NULL,
    PRIMARY KEY (position, next, outcome)
) WITHOUT ROWID;
CREATE TABLE visits (
    position INTEGER NOT NULL,
    record   INTEGER NOT NULL,
    next     INTEGER NOT NULL,
    outcome  INTEGER NOT NULL,
    PRIMARY KEY (position, record)
) WITHOUT ROWID;
CREATE INDEX records_by_fingerprint ON records (fingerprint);
CREATE INDEX records_by_rules ON records (rules);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('imports',1);
INSERT INTO "sqlite_sequence" VALUES('records',1);
COMMIT;
PRAGMA application_id = 1280985173;
PRAGMA user_version = 2;
