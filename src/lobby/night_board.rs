//! The best of today's finished nights, kept ready for the common room.

use parking_lot::Mutex;

use crate::night::Day;
use crate::store::{Fault, NightScore, Store};

/// As many as a screen has room for.
const SHOWN: u32 = 10;

#[derive(Default)]
pub struct NightBoard(Mutex<(Day, Vec<NightScore>)>);

impl NightBoard {
    pub async fn refresh(&self, store: &Store, today: Day) -> Result<(), Fault> {
        let best = store.night_board(today, SHOWN).await?;
        *self.0.lock() = (today, best);
        Ok(())
    }

    pub fn best(&self, today: Day) -> Vec<NightScore> {
        let (day, best) = &*self.0.lock();
        if *day == today { best.clone() } else { Vec::new() }
    }
}
