-- Steps first to last of a game, which are then no longer in `steps`.
CREATE TABLE step_pages (
    game  INTEGER NOT NULL REFERENCES games,
    first INTEGER NOT NULL,
    last  INTEGER NOT NULL,
    steps BLOB NOT NULL,                -- a JSON array, compressed with zlib
    PRIMARY KEY (game, last)
) STRICT;

-- A study, or a game from format 1. It stays when it is called off or its people are forgotten.
ALTER TABLE games ADD COLUMN kept INTEGER NOT NULL DEFAULT 0;
UPDATE games SET kept = 1;
-- Its steps have been removed, after limits.game_days.
ALTER TABLE games ADD COLUMN cleared INTEGER NOT NULL DEFAULT 0;
CREATE INDEX games_with_steps ON games (ended) WHERE NOT cleared;

-- When its table went on without it, if it had not ended.
ALTER TABLE games ADD COLUMN called_off INTEGER;
CREATE INDEX called_off_games ON games (called_off) WHERE called_off IS NOT NULL;
CREATE TRIGGER table_goes_on AFTER UPDATE OF game ON tables WHEN old.game IS NOT new.game BEGIN
    UPDATE games SET called_off = unixepoch() WHERE id = old.game AND ended IS NULL;
END;
CREATE TRIGGER table_is_put_away AFTER DELETE ON tables BEGIN
    UPDATE games SET called_off = unixepoch() WHERE id = old.game AND ended IS NULL;
END;
CREATE INDEX tables_by_game ON tables (game) WHERE game IS NOT NULL;
CREATE INDEX forgotten_seats ON seats (game) WHERE traveler IS NULL AND bot IS NULL;

-- The leaderboard is in the order of the cautious estimate.
DROP INDEX standings_by_rating;
CREATE INDEX leaderboard ON standings (game, rating - 2 * uncertainty) WHERE rating IS NOT NULL;
