-- What a game remembers of a traveler is the game's own JSON.
ALTER TABLE standings ADD COLUMN memory TEXT;
UPDATE standings SET memory = json_object('ladder', ladder) WHERE ladder IS NOT NULL;
ALTER TABLE standings DROP COLUMN ladder;

-- The memory from which the game's options were filled in, if they were.
ALTER TABLE games ADD COLUMN memory TEXT;
UPDATE games SET memory = json_object('ladder', ladder) WHERE ladder IS NOT NULL;
ALTER TABLE games DROP COLUMN ladder;
