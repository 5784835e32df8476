//! Every limit. `tavern.toml`, beside this file, says what each means.

use std::num::NonZeroU32;
use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

macro_rules! limits {
    ($($name:ident = $default:literal),* $(,)?) => {
        #[derive(Clone, PartialEq, Debug, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Limits {
            pub exempt_loopback: bool,
            /// 0 keeps a finished game's steps for ever.
            #[serde(deserialize_with = "crate::text_file::whole_number")]
            pub game_days: u32,
            $(pub $name: Limit,)*
        }

        impl Default for Limits {
            fn default() -> Self {
                Self {
                    exempt_loopback: true,
                    game_days: 0,
                    $($name: const { Limit(NonZeroU32::new($default).expect("at least 1")) },)*
                }
            }
        }
    };
}

limits! {
    visits = 20_000,
    visits_per_address = 100,
    handshakes = 1000,
    handshakes_per_address = 50,
    silence_seconds = 10,
    handshake_seconds = 120,
    channels = 4,
    line_bytes = 4096,
    typed_characters = 200,
    inputs_per_second = 1000,
    resizes_per_second = 10,
    chats_per_minute = 20,
    tables_per_minute = 600,
    wrong_guesses_per_minute = 10,
    tables_per_traveler = 100,
    watchers = 100,
    challenges = 10,
    queued_bytes = 262_144,
    stalled_seconds = 300,
    stored_guests = 50_000,
    away_seconds = 45,
    table_days = 14,
    steps_per_game = 20_000,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Limit(pub NonZeroU32);

impl Limit {
    pub fn count(self) -> usize {
        self.0.get() as usize
    }

    pub fn seconds(self) -> Duration {
        Duration::from_secs(self.0.get().into())
    }
}

impl<'de> Deserialize<'de> for Limit {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let limit = NonZeroU32::deserialize(from).ok().filter(|n| n.get() <= 1_000_000_000);
        let why = "a limit is a whole number from 1 to 1000000000";
        limit.map(Self).ok_or_else(|| D::Error::custom(why))
    }
}
