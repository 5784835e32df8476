//! Higher stakes: who may play for them, and on what terms.

use crate::engine::{Occupant, OptionKind, OptionSpec, Refusal, Settings, count_of};
use crate::erased::GameEntry;
use crate::store::{FIRST_COINS, Setup, Store};

pub const STAKES: &[&str] = &["25", "50", "100"];
pub const STAKE: OptionSpec = OptionSpec {
    key: "stake",
    label: "Higher stakes",
    kind: OptionKind::Choice(STAKES),
    about: "The coins that each loser pays",
};

/// The bots against whom a game is played for higher stakes.
pub fn masters(entry: &GameEntry) -> Vec<&'static str> {
    vec!["master"; entry.usual_bots.len()]
}

/// The higher stake of the game that is about to be dealt, or 0. The rules and the rivals are
/// fixed, since a short game or a weak bot would give coins away.
pub async fn for_deal(setup: &mut Setup, entry: &GameEntry, store: &Store) -> Result<i64, Refusal> {
    // A table that `play` opened may since have become a room for friends.
    if setup.owner.is_some() {
        setup.house.remove(STAKE.key);
    }
    let Some(stake) = setup.house.number(STAKE.key).map(i64::from) else { return Ok(0) };
    let masters = masters(entry);
    let bots = setup.chairs.iter().filter(|chair| chair.is_bot()).map(|chair| chair.occupant());
    if !bots.eq(masters.iter().map(|&bot| Occupant::Bot(bot.into())))
        || setup.settings != Settings::default()
        || setup.house.words().len() > 1
    {
        return Err(Refusal::illegal(format!(
            "Higher stakes are played against the master, with no other option: play {} {} stake={stake}",
            entry.name,
            masters.join(" ")
        )));
    }
    let mut coins = FIRST_COINS;
    if let Some(person) = setup.people().next() {
        coins = store.traveler(person.id).await?.map_or(coins, |stored| stored.coins);
    }
    if coins < stake {
        return Err(Refusal::illegal(format!(
            "That stake is {stake}, and you have {}. The usual game is open to any purse.",
            count_of(coins, "coin", "coins")
        )));
    }
    Ok(stake)
}

/// What the table is told at the deal.
pub fn note(wager: i64) -> Option<String> {
    (wager > 0).then(|| format!("{wager} coins lie on the table until the game is finished."))
}
