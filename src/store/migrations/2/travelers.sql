-- What a game remembers of a traveler is the game's own JSON.
ALTER TABLE standings ADD COLUMN memory TEXT;
UPDATE standings SET memory = json_object('ladder', ladder) WHERE ladder IS NOT NULL;
ALTER TABLE standings DROP COLUMN ladder;

-- The memory from which the game's options were filled in, if they were.
ALTER TABLE games ADD COLUMN memory TEXT;
UPDATE games SET memory = json_object('ladder', ladder) WHERE ladder IS NOT NULL;
ALTER TABLE games DROP COLUMN ladder;

-- A traveler may hold several passes: one to type, and a cookie for each browser.
CREATE TABLE passes (
    hash       BLOB PRIMARY KEY,        -- SHA-256
    traveler   INTEGER NOT NULL REFERENCES travelers ON DELETE CASCADE,
    is_cookie  INTEGER NOT NULL,
    generation INTEGER NOT NULL,        -- 0 for the traveler's own, and one more with each claim
    issued     INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX passes_by_traveler ON passes (traveler);
INSERT INTO passes SELECT pass, id, 0, 0, seen FROM travelers WHERE pass IS NOT NULL;
ALTER TABLE keys ADD COLUMN generation INTEGER NOT NULL DEFAULT 0;

-- SQLite cannot drop a UNIQUE column, so the table is rebuilt without `pass`.
CREATE TABLE new_travelers (
    id       INTEGER PRIMARY KEY,
    name     TEXT NOT NULL,
    -- What the name looks like. NULL for a guest without a pass, who cannot come back for it.
    likeness TEXT UNIQUE,
    coins    INTEGER NOT NULL CHECK (coins >= 0),
    guest    INTEGER NOT NULL,
    banned   INTEGER NOT NULL DEFAULT 0,
    memory   TEXT NOT NULL DEFAULT '{}', -- JSON
    seen     INTEGER NOT NULL
) STRICT;
INSERT INTO new_travelers SELECT id, name, likeness, coins, guest, banned, memory, seen FROM travelers;
DROP TABLE travelers;
ALTER TABLE new_travelers RENAME TO travelers;
CREATE INDEX guests ON travelers (seen) WHERE guest;
