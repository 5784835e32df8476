//! The other tables that wait for the visitor, and which of them is news.

use crate::table::Turn;
use crate::visit::news::News;

#[derive(Default)]
pub struct Waiting {
    /// The codes of the tables that the visitor knows to be waiting.
    known: Vec<String>,
}

impl Waiting {
    /// For a table that they have just got up from, in their own turn.
    pub fn note_known(&mut self, code: &str) {
        self.known.push(code.into());
    }

    /// Takes every table that waits for them now. `here` is the code of the one that they are at.
    pub fn update(&mut self, mut turns: Vec<Turn>, here: Option<&str>) -> Vec<News> {
        turns.retain(|turn| turn.challenger.is_some() || Some(turn.code.as_str()) != here);
        let new = turns.iter().filter(|turn| !self.known.contains(&turn.code));
        let mut news = Vec::from_iter(new.map(|turn| News::NewTurn(Box::new(turn.clone()))));
        if !(turns.is_empty() && self.known.is_empty()) {
            self.known = turns.iter().map(|turn| turn.code.clone()).collect();
            news.push(News::Turns(turns));
        }
        news
    }
}
