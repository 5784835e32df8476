//! Who sits at a table, and how they are spoken of.

use super::{Illegal, Seat, likeness, list, sentence};

/// What the rules may know of a seat's occupant.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Occupant {
    Person,
    /// A bot, by the name that `play` takes: `classic`.
    Bot(String),
}

impl Occupant {
    pub fn is_bot(&self) -> bool {
        matches!(self, Occupant::Bot(_))
    }
}

/// How a move names a player: `Old Man` is `old-man`.
pub fn handle(name: &str) -> String {
    name.to_lowercase().replace(' ', "-")
}

/// A traveler's name as it is shown, which says so if a program plays under it.
pub fn marked(name: &str, is_program: bool) -> String {
    if is_program { format!("{name} (program)") } else { name.into() }
}

/// The names at a table as one viewer would say them: their own seat is "you".
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Names {
    seats: Vec<(String, Occupant)>,
    pub me: Option<Seat>,
}

impl Names {
    pub fn new(seats: impl IntoIterator<Item = (String, Occupant)>) -> Self {
        Self { seats: seats.into_iter().collect(), me: None }
    }

    /// Ann, Bob, Cy and so on, for games that nobody sits at.
    pub fn stand_ins(occupants: &[Occupant]) -> Self {
        let names = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"];
        Self::new(names.into_iter().map(String::from).zip(occupants.iter().cloned()))
    }

    pub fn seen_from(&self, me: Option<Seat>) -> Self {
        Self { seats: self.seats.clone(), me }
    }

    pub fn occupants(&self) -> Vec<Occupant> {
        self.seats.iter().map(|(_, occupant)| occupant.clone()).collect()
    }

    pub fn is_bot(&self, seat: Seat) -> bool {
        self.seats.get(seat).is_some_and(|(_, occupant)| occupant.is_bot())
    }

    pub fn seats(&self) -> std::ops::Range<Seat> {
        0..self.seats.len()
    }

    /// `Old Man`, also for one's own seat.
    pub fn name(&self, seat: Seat) -> &str {
        self.seats.get(seat).map_or("?", |(name, _)| name)
    }

    /// For a list or a heading: `You`, `Old Man`.
    pub fn label(&self, seat: Seat) -> &str {
        if self.me == Some(seat) { "You" } else { self.name(seat) }
    }

    pub fn handle(&self, seat: Seat) -> String {
        handle(self.name(seat))
    }

    /// The seat with this handle, in any letter case, or with the only name that looks like it.
    /// `captain-2` is also the second seat of the bot that plays the Captain, whoever sits there.
    pub fn find(&self, wanted: &str) -> Result<Seat, Illegal> {
        let lower = wanted.to_lowercase();
        let with_handle = |handle: &str| self.seats().find(|&seat| self.handle(seat) == handle);
        let numbered = || {
            let (handle, number) = lower.rsplit_once('-')?;
            let first = with_handle(handle).filter(|&seat| self.is_bot(seat))?;
            let others = (first + 1..self.seats.len()).chain(0..first);
            let mut copies = others.filter(|&seat| self.seats[seat].1 == self.seats[first].1);
            copies.nth(number.parse::<usize>().ok()?.checked_sub(2)?)
        };
        let alike = || {
            let key = likeness(wanted);
            let mut seats = self.seats().filter(|&seat| likeness(self.name(seat)) == key);
            seats.next().filter(|_| seats.next().is_none())
        };
        with_handle(&lower).or_else(numbered).or_else(alike).ok_or_else(|| {
            let handles = list(self.seats().map(|seat| self.handle(seat)), "and");
            Illegal(format!("Nobody here is called {wanted}. At this table: {handles}."))
        })
    }

    /// Inside a sentence: `you`, `the Old Man`, `Ann`.
    pub fn who(&self, seat: Seat) -> String {
        match self.seats.get(seat) {
            _ if self.me == Some(seat) => "you".into(),
            // A second copy is "Old Man 2", which reads as a name.
            Some((name, Occupant::Bot(_))) if !name.ends_with(char::is_numeric) => {
                format!("the {name}")
            }
            _ => self.name(seat).into(),
        }
    }

    /// Inside a sentence: `your`, `the Old Man's`.
    pub fn whose(&self, seat: Seat) -> String {
        if self.me == Some(seat) { "your".into() } else { format!("{}'s", self.who(seat)) }
    }

    /// The opening of a sentence: `You bid`, `The Old Man bids`. A traveler's name keeps its case.
    pub fn does(&self, seat: Seat, verb: &str) -> String {
        if self.me == Some(seat) {
            return format!("You {}", if verb == "be" { "are" } else { verb });
        }
        let who = self.who(seat);
        let who = if who == self.name(seat) { who } else { sentence(&who) };
        match verb {
            "be" => format!("{who} is"),
            "have" => format!("{who} has"),
            "try" => format!("{who} tries"),
            _ if ["s", "ch", "sh", "o"].iter().any(|end| verb.ends_with(end)) => {
                format!("{who} {verb}es")
            }
            _ => format!("{who} {verb}s"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_viewer_is_you_and_a_character_has_an_article() {
        let bot = Occupant::Bot("classic".into());
        let names = Names::new([("ann".into(), Occupant::Person), ("Old Man".into(), bot)]);
        assert_eq!(names.does(0, "switch"), "ann switches");
        assert_eq!(names.seen_from(Some(0)).does(0, "bid"), "You bid");
        assert_eq!(names.does(1, "have"), "The Old Man has");
        assert_eq!(names.whose(1), "the Old Man's");
        assert_eq!(names.find("Old-Man"), Ok(1));
        assert!(names.find("bob").unwrap_err().0.contains("ann and old-man"));
    }
}
