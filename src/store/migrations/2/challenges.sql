-- Finds the tables that keep a seat for a traveler who has yet to answer.
CREATE TABLE challenges (
    traveler INTEGER NOT NULL REFERENCES travelers ON DELETE CASCADE,
    code     TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    PRIMARY KEY (traveler, code)
) STRICT, WITHOUT ROWID;
CREATE INDEX challenges_by_code ON challenges (code);

-- They have said that a program plays under their name.
ALTER TABLE travelers ADD COLUMN program INTEGER NOT NULL DEFAULT 0;
CREATE INDEX programs ON travelers (id) WHERE program;
-- The traveler was a program at the deal.
ALTER TABLE seats ADD COLUMN program INTEGER NOT NULL DEFAULT 0;
