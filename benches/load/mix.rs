//! Who is in a crowd. The shares are stated here and nowhere else.

use std::fmt::{self, Display};

use tavern::catalog::GAMES;
use tavern::erased::GameEntry;
use tavern::term::Key;

/// What every twenty visitors do. Those at a game are spread evenly over the catalog.
const ACTIVITIES: [(Activity, usize); 4] = [
    (Activity::Choosing, 15),
    (Activity::Moving, 2),
    (Activity::Browsing, 2),
    (Activity::Chatting, 1),
];
/// What they see it on.
pub const DEVICES: [(Device, usize); 6] = [
    (Device::SMALL, 9),
    (Device { size: (200, 60), kind: DeviceKind::Cells }, 3),
    (Device { size: (80, 24), kind: DeviceKind::Sixel }, 2),
    (Device { size: (200, 60), kind: DeviceKind::Kitty }, 2),
    (Device::PHONE, 3),
    (Device { size: (200, 60), kind: DeviceKind::Browser }, 1),
];
const ROUND: usize = 20;
/// The least crowd that has a terminal in every place.
pub const FEWEST: usize = 2 * ROUND;

/// A move in any game. The letter skips a pause or fills a field, and Enter does what is marked.
pub const MOVE: [Key; 2] = [Key::Char('z'), Key::Enter];
/// It has no space, which would change no cell.
const CHAT: &str = "Evening!";

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Activity {
    /// Goes to and fro between two moves, on their own turn and with no clock running.
    Choosing,
    /// Plays against bots. These keys start animations, so they are load and are not timed.
    Moving,
    /// Goes down the common room's list.
    Browsing,
    /// Types and sends lines at a table for friends.
    Chatting,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Device {
    pub size: (u16, u16),
    pub kind: DeviceKind,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum DeviceKind {
    Cells,
    Sixel,
    Kitty,
    Browser,
}

impl Device {
    pub const SMALL: Self = Self { size: (80, 24), kind: DeviceKind::Cells };
    pub const PHONE: Self = Self { size: (44, 38), kind: DeviceKind::Browser };

    pub fn is_web(self) -> bool {
        self.kind == DeviceKind::Browser
    }
}

impl Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (columns, rows) = self.size;
        write!(f, "{}_{columns}x{rows}", ["cells", "sixel", "kitty", "web"][self.kind as usize])
    }
}

/// One visitor's place in the mix.
#[derive(Clone, Copy)]
pub struct Role {
    pub activity: Activity,
    pub game: &'static GameEntry,
    pub device: Device,
}

impl Role {
    /// The mix, without end. Each round pairs activities, games and devices in another way.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..).map(|number| {
            let round = number / ROUND;
            let (activity, device) =
                (pick(&ACTIVITIES, number), pick(&DEVICES, number + 7 * round));
            // A page edits its text field by itself, and sends no keys.
            let is_silent = activity == Activity::Chatting && device.is_web();
            let activity = if is_silent { Activity::Browsing } else { activity };
            Self { activity, game: &GAMES[(number + round) % GAMES.len()], device }
        })
    }

    pub fn choosing(game: &'static GameEntry, device: Device) -> Self {
        Self { activity: Activity::Choosing, game, device }
    }

    /// The game's name, `room` or `chat`.
    pub fn place(&self) -> &'static str {
        match self.activity {
            Activity::Choosing | Activity::Moving => self.game.name,
            Activity::Browsing => "room",
            Activity::Chatting => "chat",
        }
    }

    /// What is pressed on the nth beat. Except in a move, it always changes the screen.
    pub fn keys(&self, beat: usize) -> Vec<Key> {
        match self.activity {
            Activity::Choosing => vec![Script::of(self.game).arrows[beat % 2].clone()],
            Activity::Moving => MOVE.into(),
            Activity::Browsing => vec![Key::Down],
            Activity::Chatting => {
                vec![CHAT.chars().nth(beat % (CHAT.len() + 1)).map_or(Key::Enter, Key::Char)]
            }
        }
    }
}

impl Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}_{}", self.place(), self.device)
    }
}

fn pick<T: Copy>(shares: &[(T, usize)], number: usize) -> T {
    let mut all = shares.iter().flat_map(|&(item, share)| std::iter::repeat_n(item, share));
    all.nth(number % ROUND).expect("the shares fill a round")
}

/// How to come to a choice in a game, and which arrows then go to and fro.
pub struct Script {
    pub bots: &'static str,
    pub opening: &'static [Key],
    pub arrows: [Key; 2],
}

impl Script {
    pub fn of(game: &GameEntry) -> Self {
        let usual = Self { bots: "", opening: &[], arrows: [Key::Right, Key::Left] };
        match game.name {
            // Picks up the gun, since there may be no item to choose.
            "buckshot" => Self { opening: &[Key::Enter], ..usual },
            "cambio" => Self { arrows: [Key::Up, Key::Down], ..usual },
            // Only the teller has no clock, and that turn comes soonest at three seats.
            "dixit" => Self { bots: "master master", ..usual },
            _ => usual,
        }
    }
}
