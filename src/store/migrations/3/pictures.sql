-- A host's photograph, scaled, as two JPEGs with no metadata.
CREATE TABLE pictures (
    id     TEXT PRIMARY KEY,            -- the hash of `large`
    width  INTEGER NOT NULL,
    height INTEGER NOT NULL,
    small  BLOB NOT NULL,
    large  BLOB NOT NULL
) STRICT;

-- What each file became, so that none is scaled twice.
CREATE TABLE picture_files (
    path    TEXT PRIMARY KEY,           -- within the home
    stamp   TEXT NOT NULL,              -- its size and times
    hash    TEXT NOT NULL,              -- of the file itself, by which a copy is known
    picture TEXT NOT NULL REFERENCES pictures
) STRICT, WITHOUT ROWID;
CREATE INDEX picture_files_by_hash ON picture_files (hash);
CREATE INDEX picture_files_by_picture ON picture_files (picture);

CREATE TABLE game_pictures (
    game    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    picture TEXT NOT NULL REFERENCES pictures,
    PRIMARY KEY (game, picture)
) STRICT, WITHOUT ROWID;
CREATE INDEX game_pictures_by_picture ON game_pictures (picture);
