-- Copies game 1 until there are :games. There is a rated traveler for every ten games, and the one
-- who played the first has played every tenth.
PRAGMA journal_mode = OFF;
BEGIN;
CREATE TEMP TABLE copies AS
    WITH RECURSIVE up (n) AS (VALUES (2) UNION ALL SELECT n + 1 FROM up WHERE n < :games)
    SELECT n, 1 + n * 7919 % (:games / 10) AS player FROM up;

INSERT INTO travelers (id, name, likeness, coins, guest, seen)
    SELECT DISTINCT player, 'Bob ' || player, 'bob' || player, 100, 0, 0 FROM copies;
INSERT INTO standings (traveler, game, played, won, rating, uncertainty)
    SELECT DISTINCT player, 'swindlestones', 10, 5, 15 + player * 7919 % 2000 / 100.0, 3 FROM copies;

INSERT INTO games (id, code, game, settings, options, started, ended)
    SELECT n, code || n, game, settings, options, started, ended FROM copies, games WHERE id = 1;
INSERT INTO seats (game, seat, name, traveler, bot, won, coins, rating)
    SELECT n, seat, name, iif(traveler IS NULL OR n % 10 = 0, traveler, player), bot, won, coins, rating
    FROM copies CROSS JOIN seats WHERE game = 1;
CREATE TEMP TABLE played AS SELECT first, last, steps FROM step_pages;
INSERT INTO step_pages SELECT n, first, last, steps FROM copies CROSS JOIN played;
COMMIT;
PRAGMA journal_mode = WAL;
