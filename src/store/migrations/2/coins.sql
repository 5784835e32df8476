-- A higher stake, which left the purse of the game's one person at the deal. 0 for the usual stake.
ALTER TABLE games ADD COLUMN wager INTEGER NOT NULL DEFAULT 0;

-- Rated wins without a hint, over each bot of each game.
CREATE TABLE victories (
    traveler INTEGER NOT NULL REFERENCES travelers ON DELETE CASCADE,
    game     TEXT NOT NULL,
    bot      TEXT NOT NULL,
    wins     INTEGER NOT NULL,
    PRIMARY KEY (traveler, game, bot)
) STRICT, WITHOUT ROWID;
INSERT INTO victories
SELECT own.traveler, games.game, rival.bot, count(DISTINCT games.id)
FROM seats AS own JOIN travelers ON travelers.id = own.traveler
JOIN games ON games.id = own.game JOIN seats AS rival ON rival.game = own.game
WHERE own.won AND own.rating IS NOT NULL AND NOT own.hinted AND rival.bot IS NOT NULL AND NOT rival.won
GROUP BY own.traveler, games.game, rival.bot;

CREATE TABLE keepsakes (
    traveler INTEGER NOT NULL REFERENCES travelers ON DELETE CASCADE,
    keepsake TEXT NOT NULL,
    PRIMARY KEY (traveler, keepsake)
) STRICT, WITHOUT ROWID;
