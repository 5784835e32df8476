-- Each traveler's run of each night.
CREATE TABLE nights (
    traveler INTEGER NOT NULL REFERENCES travelers ON DELETE CASCADE,
    day      INTEGER NOT NULL,          -- since 1970
    run      TEXT NOT NULL,             -- JSON
    code     TEXT,                      -- of the table whose result the run waits for
    score    INTEGER,                   -- NULL until the run is over
    touched  INTEGER NOT NULL,
    PRIMARY KEY (traveler, day)
) STRICT, WITHOUT ROWID;
CREATE INDEX nights_by_score ON nights (day, score DESC);
