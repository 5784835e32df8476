//! How a character greets a traveler, given what it remembers of them.

use super::tables::Tables;
use crate::engine::{Acquaintance, Character, Cue, Mood, Voice};
use crate::store::{Fault, Rivalry, Traveler, now};

/// Games against a character after which it counts a traveler as a regular.
const REGULAR: u32 = 4;
/// Days without a game that make a long absence.
const ABSENCE: i64 = 7;
/// Wins or losses running that make a streak.
const STREAK: i32 = 3;

/// Days since 1970, in UTC.
pub fn today() -> i64 {
    now() / 86_400
}

/// For the common room. `None` if the two have never finished a game.
pub async fn greet_in_passing(
    tables: &Tables,
    character: &'static Character,
    traveler: &Traveler,
) -> Result<Option<String>, Fault> {
    let rivalries = tables.store.rivalries(traveler.id).await?;
    let Some(rivalry) = rivalries.iter().find(|rivalry| rivalry.character == character.name) else {
        return Ok(None);
    };
    let (voice, mut known) =
        (Voice::of(character), tables.store.acquaintance(traveler.id, character.name).await?);
    let cue = greeting(&voice, Some(rivalry), &mut known, today()).with("name", &traveler.name);
    let line = voice.say(&cue, &mut [&mut known], &mut tables.rng("welcome"));
    tables.store.save_acquaintances(vec![(traveler.id, character.name, known)]).await?;
    Ok(line)
}

/// The most particular greeting that the character has lines for. A bluff is brought up only once.
pub fn greeting(
    voice: &Voice,
    rivalry: Option<&Rivalry>,
    known: &mut Acquaintance,
    today: i64,
) -> Cue {
    let Some(&Rivalry { wins, losses, won_last, .. }) = rivalry else {
        return Cue::new("greet", Mood::Calm);
    };
    let days = known.last_played.map_or(0, |day| today - day);
    let when = ["earlier today", "yesterday"].get(days as usize).unwrap_or(&"the other day");
    let games = known.streak.abs();
    let particular = [
        (days >= ABSENCE).then(|| Cue::new("greet_absent", Mood::Gleeful).with("days", days)),
        known.bluff.take().map(|bluff| {
            Cue::new("greet_fooled", Mood::Sulking).with("bluff", bluff).with("when", when)
        }),
        (known.streak >= STREAK)
            .then(|| Cue::new("greet_streak", Mood::Sulking).with("games", games)),
        (known.streak <= -STREAK)
            .then(|| Cue::new("greet_slump", Mood::Gleeful).with("games", games)),
        // Every other time, so that the last game is not forgotten among the many.
        (wins + losses >= REGULAR && (wins + losses) % 2 == 0).then(|| {
            Cue::new("greet_regular", Mood::Calm).with("wins", wins).with("losses", losses)
        }),
    ];
    particular.into_iter().flatten().find(|cue| voice.has(cue.moment)).unwrap_or(match won_last {
        true => Cue::new("greet_winner", Mood::Sulking),
        false => Cue::new("greet_loser", Mood::Gleeful),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::JESTER;

    #[test]
    fn an_absence_comes_before_a_bluff_and_that_before_a_streak_for_those_who_have_the_lines() {
        let host = Voice::of(crate::catalog::GAMES[0].usual_bot().cast[0]);
        let rivalry = Rivalry { character: String::new(), wins: 3, losses: 0, won_last: true };
        let mut known = Acquaintance::default();
        (known.last_played, known.streak, known.bluff) = (Some(100), 3, Some("gold".into()));
        let moment = |voice, known: &mut _, day| greeting(voice, Some(&rivalry), known, day).moment;
        let jester = Voice::of(&JESTER);
        assert_eq!(moment(&jester, &mut known.clone(), 107), "greet_winner");
        assert_eq!(moment(&host, &mut known.clone(), 107), "greet_absent");
        assert_eq!(
            [(); 2].map(|()| moment(&host, &mut known, 101)),
            ["greet_fooled", "greet_streak"]
        );
    }
}
