-- Every code that a table has had, once it has had more than one.
CREATE TABLE codes (
    code  TEXT PRIMARY KEY,
    first TEXT NOT NULL                 -- the code under which the table was opened
) STRICT, WITHOUT ROWID;
CREATE INDEX codes_by_first ON codes (first);

-- Finds the table that keeps a seat for a personal invitation.
CREATE TABLE invitations (
    hash BLOB PRIMARY KEY,              -- SHA-256
    code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX invitations_by_code ON invitations (code);

-- JSON: each seat's strength. Set once the one person in a rated game against bots has moved.
ALTER TABLE games ADD COLUMN strengths TEXT;
-- They took a hint after their first move.
ALTER TABLE seats ADD COLUMN hinted INTEGER NOT NULL DEFAULT 0;
-- The step that holds the first secret which the game shows once, and they have not seen.
ALTER TABLE seats ADD COLUMN unseen INTEGER;
