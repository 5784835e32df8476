-- Times are seconds since 1970, UTC. Columns marked JSON hold a type of src/store/record.rs.
PRAGMA application_id = 1413568078; -- "TAVN"

CREATE TABLE travelers (
    id       INTEGER PRIMARY KEY,
    name     TEXT NOT NULL,
    -- What the name looks like. NULL for a guest without a pass, who cannot come back for it.
    likeness TEXT UNIQUE,
    coins    INTEGER NOT NULL CHECK (coins >= 0),
    guest    INTEGER NOT NULL,
    pass     BLOB UNIQUE,               -- SHA-256
    banned   INTEGER NOT NULL DEFAULT 0,
    memory   TEXT NOT NULL DEFAULT '{}', -- JSON
    seen     INTEGER NOT NULL
) STRICT;
CREATE INDEX guests ON travelers (pass IS NOT NULL, seen) WHERE guest;

CREATE TABLE keys (
    key         TEXT PRIMARY KEY,       -- the public key, in base64
    traveler    INTEGER NOT NULL REFERENCES travelers ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX keys_by_traveler ON keys (traveler);

CREATE TABLE banned_addresses (
    address  TEXT PRIMARY KEY,
    likeness TEXT NOT NULL              -- of the name under which the ban is lifted
) STRICT, WITHOUT ROWID;

CREATE TABLE tables (
    code    TEXT PRIMARY KEY,
    setup   TEXT NOT NULL,              -- JSON
    game    INTEGER REFERENCES games,   -- the one in progress
    touched INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Who has a seat at which table.
CREATE TABLE places (
    traveler INTEGER NOT NULL REFERENCES travelers ON DELETE CASCADE,
    code     TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    got_up   INTEGER NOT NULL,
    PRIMARY KEY (traveler, code)
) STRICT, WITHOUT ROWID;
CREATE INDEX places_by_code ON places (code);

CREATE TABLE games (
    id       INTEGER PRIMARY KEY,
    code     TEXT NOT NULL,
    game     TEXT NOT NULL,
    settings TEXT NOT NULL,             -- JSON: the options as typed
    options  TEXT NOT NULL,             -- JSON: the options as the rules take them
    ladder   INTEGER,                   -- the rung, if it is played on the ladder
    hinted   INTEGER NOT NULL DEFAULT 0,
    started  INTEGER NOT NULL,
    ended    INTEGER                    -- NULL while it is played, and if it was called off
) STRICT;
CREATE INDEX games_by_code ON games (code);

CREATE TABLE seats (
    game     INTEGER NOT NULL REFERENCES games,
    seat     INTEGER NOT NULL,
    name     TEXT NOT NULL,
    traveler INTEGER REFERENCES travelers ON DELETE SET NULL,
    bot      TEXT,
    resigned INTEGER NOT NULL DEFAULT 0,
    won      INTEGER,                   -- NULL until the end
    coins    INTEGER NOT NULL DEFAULT 0, -- gained or lost
    rating   REAL,                      -- after the game, if it was rated
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_traveler ON seats (traveler, game) WHERE traveler IS NOT NULL;

CREATE TABLE steps (
    game   INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,            -- 0 is the deal
    step   TEXT NOT NULL,               -- JSON
    PRIMARY KEY (game, number)
) STRICT;

CREATE TABLE standings (
    traveler    INTEGER NOT NULL REFERENCES travelers ON DELETE CASCADE,
    game        TEXT NOT NULL,
    played      INTEGER NOT NULL,
    won         INTEGER NOT NULL,
    rating      REAL,                   -- NULL until a game is rated
    uncertainty REAL,
    ladder      INTEGER,
    PRIMARY KEY (traveler, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_by_rating ON standings (game, rating DESC) WHERE rating IS NOT NULL;

-- What each character remembers of each traveler.
CREATE TABLE rivalries (
    traveler  INTEGER NOT NULL REFERENCES travelers ON DELETE CASCADE,
    character TEXT NOT NULL,
    wins      INTEGER NOT NULL,
    losses    INTEGER NOT NULL,
    won_last  INTEGER NOT NULL,
    PRIMARY KEY (traveler, character)
) STRICT, WITHOUT ROWID;

CREATE TABLE deeds (
    traveler INTEGER NOT NULL REFERENCES travelers ON DELETE CASCADE,
    game     TEXT NOT NULL,
    deed     TEXT NOT NULL,
    earned   INTEGER NOT NULL,
    PRIMARY KEY (traveler, game, deed)
) STRICT, WITHOUT ROWID;
