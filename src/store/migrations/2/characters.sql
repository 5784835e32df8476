-- What a character remembers of a traveler: the lines that they have heard, and their last game.
CREATE TABLE acquaintances (
    traveler  INTEGER NOT NULL REFERENCES travelers ON DELETE CASCADE,
    character TEXT NOT NULL,
    memory    TEXT NOT NULL,            -- JSON
    PRIMARY KEY (traveler, character)
) STRICT;
