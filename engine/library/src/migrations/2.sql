-- The fingerprints that records were imported with, and have lost by being changed.
CREATE TABLE originals (
    fingerprint BLOB PRIMARY KEY,
    record      INTEGER NOT NULL
) WITHOUT ROWID;
