//! Everything that a visit can ask for. One declaration gives a command its word, its arguments and
//! its help. A screen builds commands as values, and a typed line becomes one in [`parse`].

mod arguments;
mod parse;

pub use arguments::{
    Argument, Board, Challenging, DISPLAY_OPTIONS, Erasing, Game, GameChoice, Lineup, NextGame,
    Past,
};
pub use parse::{Expecting, Situation, parse};

use super::keepsakes::Keepsake;
use crate::engine::{Refusal, Settings};

/// How one command is typed, and what the help says of it.
pub struct Spec {
    pub heading: &'static str,
    /// The word, and then the arguments. `[]` marks what may be left out.
    pub usage: &'static str,
    pub help: &'static str,
    build: fn(&str, &[Game]) -> Result<Command, Refusal>,
}

impl Spec {
    pub fn word(&self) -> &'static str {
        self.usage.split_once(' ').map_or(self.usage, |(word, _)| word)
    }

    fn arguments(&self) -> &'static str {
        self.usage.split_once(' ').map_or("", |(_, arguments)| arguments)
    }
}

macro_rules! commands {
    ($($heading:literal { $($name:ident $(($argument:ty))? = $usage:literal, $help:literal;)* })*) => {
        #[derive(Clone)]
        pub enum Command {
            /// A move, in its game's own words. With a prompt's id, it is refused if that has passed.
            Move { words: String, prompt: Option<u64> },
            $($(#[doc = $help] $name $(($argument))?,)*)*
        }

        pub const SPECS: &[Spec] = &[$($(Spec {
            heading: $heading,
            usage: $usage,
            help: $help,
            build: |_text, _games| {
                Ok(Command::$name $((<$argument as Argument>::parse(_text, _games)?))?)
            },
        },)*)*];
    };
}

commands! {
    "Playing" {
        Play(Lineup) = "play GAME [BOT...] [KEY=VALUE...]", "start at once against bots; practice is not rated, and stake=25 raises the stake";
        Learn(Option<NextGame>) = "learn [GAME]", "a short lesson, played";
        Rules(Option<Game>) = "rules [GAME]", "the rules, options and bots";
        Look = "look", "what is in front of you";
        Hint = "hint", "the master's advice now";
        Again = "again", "another game with the same company";
        Resign = "resign", "give up the game";
        Leave = "leave", "get up; a game under way is kept";
        Night = "night", "start today's run through the tables, or go on with it";
        Puzzle = "puzzle", "the puzzle of the day";
    }
    "With friends" {
        Host(GameChoice) = "host GAME [KEY=VALUE...]", "open a table; public=on lists it, hints=on allows hints, clock=SECONDS times turns, slow waits for days";
        Join(String) = "join CODE", "sit down";
        Challenge(Challenging) = "challenge NAME GAME [KEY=VALUE...]", "open a table for someone, in or out; slow makes it a game over days";
        Decline(String) = "decline CODE", "turn a challenge down";
        Turns = "turns", "the games and challenges that wait for you";
        Watch(String) = "watch CODE", "look on";
        Claim(String) = "claim NAME", "ask for your seat back, after your line dropped";
        Allow(String) = "allow NAME", "let the claim to that seat stand";
        Deny(String) = "deny NAME", "refuse it";
        Propose(NextGame) = "propose GAME [KEY=VALUE...]", "suggest the next game";
        Warm(Option<String>) = "warm [NAME]", "let a bot keep the seat of someone who is away";
        CallOff = "call-off", "drop the game with no winner, once all have said it";
        Say(String) = "say TEXT", "chat, at the table or in the common room";
        Mute(String) = "mute NAME", "hear no chat and no challenge from someone";
        Unmute(String) = "unmute NAME", "hear them again";
        Who = "who", "who is in";
        Tables = "tables", "public tables, and your own";
    }
    "As the table's host" {
        Start = "start", "deal";
        Add(String) = "add BOT", "seat a bot, or a program that is in";
        Invite(String) = "invite NAME", "keep a seat for one friend, with a line of their own";
        Set(Vec<String>) = "set KEY=VALUE...", "change options";
        Next(NextGame) = "next GAME [KEY=VALUE...]", "turn the table to another game";
        Accept = "accept", "turn it to the game that was proposed";
        Remove(String) = "remove NAME", "free a seat";
        Kick(String) = "kick NAME", "free a seat, and keep that traveler away";
        Lock = "lock", "let nobody new come to the table";
        Unlock = "unlock", "let them come again";
        Recode = "recode", "give the table a new code, and void the old one";
    }
    "You" {
        Review(Past) = "review [NUMBER [PAGE]]", "your decisions in the last game, or one from the history";
        Replay(Past) = "replay [NUMBER [PAGE]]", "a finished game, step by step, with every hand shown";
        History = "history", "your finished games";
        Stats = "stats", "your figures and deeds";
        Rivals = "rivals", "the way up through each game's characters, and who is next";
        Corner(Option<String>) = "corner [NAME]", "the keepsakes and deeds that you, or a friend, have to show";
        Keepsakes = "keepsakes", "what coins buy";
        Buy(&'static Keepsake) = "buy KEEPSAKE", "put one in your corner";
        Leaderboard(Option<Board>) = "leaderboard [GAME]", "the best in the tavern; leaderboard night is today's run";
        Name(String) = "name NAME", "change your name";
        Program(bool) = "program on/off", "say that a program plays under your name";
        Pass = "pass", "a new pass, to come back with or to link a phone or another key";
        Display(Settings) = "display [KEY=VALUE...]", "speed, colours, pictures, ascii, bell and mouse";
        Erase(Erasing) = "erase me [now]", "what the tavern would forget of you; with now, it does";
        Help = "help", "this list";
        Quit = "quit", "go home; a game under way is kept";
    }
}
