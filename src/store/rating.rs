//! Ratings: a Weng-Lin estimate of each traveler's strength at each game, and how a game moves it.

use rusqlite::{Connection, Result, params};
use skillratings::Outcomes;
use skillratings::weng_lin::{WengLinConfig, WengLinRating as Rating, weng_lin};

use super::column::Statements;
use super::record::Record;
use crate::engine::Seat;

/// Ratings are stored in the model's own unit, in which a newcomer has 25, and shown in points.
const POINTS_PER_UNIT: f64 = 40.0;
/// A bot's strength is taken as known, so that it anchors the travelers' ratings.
const BOT_UNCERTAINTY: f64 = 2.0;
/// A rating is provisional while it is less certain than this: for ten games or so.
const SETTLED: f64 = 6.0;
/// Wins over anyone can lift a rating this far, and no further unless the rival is proven strong.
const OPEN_CEILING: f64 = 1250.0 / POINTS_PER_UNIT;
/// Otherwise wins can lift it this far above the rival's cautious estimate.
const LEAD: f64 = 480.0 / POINTS_PER_UNIT;

/// How one seat finished a game.
#[derive(Clone, Copy, Debug)]
pub struct Placing {
    /// How many seats did better.
    pub rank: usize,
    /// The rating of the bot in this seat. Not read for a person.
    pub strength: f64,
    pub rated: Rated,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Rated {
    Fully,
    /// The player took a hint, and so can lose rating but not gain it.
    OnlyDown,
    No,
}

/// A rating as it is shown: 1000 to start with.
pub fn points(rating: f64) -> i64 {
    (rating * POINTS_PER_UNIT).round() as i64
}

/// What the strength is very likely to be at least. The leaderboard's index repeats this sum.
pub fn cautious(estimate: Rating) -> f64 {
    estimate.rating - 2.0 * estimate.uncertainty
}

pub fn is_provisional(estimate: Rating) -> bool {
    estimate.uncertainty > SETTLED
}

/// Rates the travelers of a game that has ended, except those who have been rated for it already.
/// Returns, by seat, the points before and after.
pub fn rate(
    db: &Connection,
    record: &Record,
    placings: &[Placing],
) -> Result<Vec<Option<(i64, i64)>>> {
    let before = placings.iter().enumerate().map(|(seat, placing)| read(db, record, seat, placing));
    let before: Vec<Rating> = before.collect::<Result<_>>()?;
    let rate_seat = |seat: Seat| {
        let Some(traveler) = record.seats[seat].traveler else { return Ok(None) };
        let Some(after) = after_game(seat, &before, placings) else { return Ok(None) };
        // A traveler who has been forgotten meanwhile no longer matches.
        let sql = "UPDATE seats SET rating = ?
                   WHERE game = ? AND seat = ? AND traveler IS NOT NULL AND rating IS NULL";
        if db.run(sql, params![after.rating, record.id, seat as i64])? == 0 {
            return Ok(None);
        }
        let sql = "INSERT INTO standings (traveler, game, played, won, rating, uncertainty)
                   VALUES (?1, ?2, 0, 0, ?3, ?4)
                   ON CONFLICT DO UPDATE SET rating = ?3, uncertainty = ?4";
        db.run(sql, params![traveler, record.game, after.rating, after.uncertainty])?;
        Ok(Some((points(before[seat].rating), points(after.rating))))
    };
    (0..placings.len()).map(rate_seat).collect()
}

/// Rates an unfinished game as if `loser` had come last. Finishing it then moves no rating of theirs.
pub fn rate_as_lost(
    db: &Connection,
    record: &Record,
    loser: Seat,
    strengths: &[f64],
) -> Result<Option<(i64, i64)>> {
    let placing = |(seat, &strength)| match seat == loser {
        true => Placing { rank: strengths.len() - 1, strength, rated: Rated::Fully },
        false => Placing { rank: 0, strength, rated: Rated::No },
    };
    Ok(rate(db, record, &Vec::from_iter(strengths.iter().enumerate().map(placing)))?[loser])
}

fn read(db: &Connection, record: &Record, seat: Seat, placing: &Placing) -> Result<Rating> {
    if record.seats[seat].bot.is_some() {
        return Ok(Rating { rating: placing.strength, uncertainty: BOT_UNCERTAINTY });
    }
    let sql = "SELECT rating, uncertainty FROM standings
               WHERE traveler = ? AND game = ? AND rating IS NOT NULL";
    let stored = db.first(sql, params![record.seats[seat].traveler, record.game], |row| {
        Ok(Rating { rating: row.get(0)?, uncertainty: row.get(1)? })
    })?;
    Ok(stored.unwrap_or_default())
}

/// A game counts as the mean of a duel with each other seat, so a large table weighs no more than a
/// small one. Losers who tie say nothing about each other, so coming last never gains.
fn after_game(seat: Seat, before: &[Rating], placings: &[Placing]) -> Option<Rating> {
    let (own, Placing { rank, rated, .. }) = (before[seat], placings[seat]);
    let weight = 1.0 / (before.len() - 1) as f64;
    let mut after = own;
    for rival in (0..before.len()).filter(|&rival| rival != seat) {
        let outcome = match placings[rival].rank {
            theirs if theirs > rank => Outcomes::WIN,
            theirs if theirs < rank => Outcomes::LOSS,
            0 => Outcomes::DRAW,
            _ => continue,
        };
        let (dueled, _) = weng_lin(&own, &before[rival], &outcome, &WengLinConfig::new());
        let gain = dueled.rating - own.rating;
        let share = weight * share_allowed(gain, own, before[rival]);
        after.rating += share * gain;
        after.uncertainty += share * (dueled.uncertainty - own.uncertainty);
    }
    match rated {
        Rated::Fully => Some(after),
        // The uncertainty stays too, since a smaller one would raise the cautious estimate.
        Rated::OnlyDown => Some(Rating { rating: after.rating.min(own.rating), ..own }),
        Rated::No => None,
    }
}

/// A win covers at most half the way to a ceiling that the rival sets. So wins over newcomers level
/// off, and so do wins over one rival, whose rating falls with each.
fn share_allowed(gain: f64, own: Rating, rival: Rating) -> f64 {
    let ceiling = OPEN_CEILING.max(cautious(rival) + LEAD);
    let most = (ceiling - own.rating).max(0.0) / 2.0;
    if gain > most { most / gain } else { 1.0 }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    const MASTER: Rating = Rating { rating: 33.0, uncertainty: BOT_UNCERTAINTY };

    fn played(before: &[Rating], ranks: &[usize], rated: Rated) -> Vec<Rating> {
        let placings =
            Vec::from_iter(ranks.iter().map(|&rank| Placing { rank, strength: 0.0, rated }));
        (0..ranks.len()).map(|seat| after_game(seat, before, &placings).unwrap()).collect()
    }

    /// Tables of 2 to 8 with any ratings and ranks, ties among them.
    fn any_tables() -> impl Iterator<Item = (Vec<Rating>, Vec<usize>)> {
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        (0..2000).map(move |_| {
            let seats = rng.random_range(2..=8);
            let merits = Vec::from_iter((0..seats).map(|_| rng.random_range(0..4)));
            let outcome = crate::engine::Outcome::ranked(merits);
            let ratings = (0..seats).map(|_| Rating {
                rating: rng.random_range(0.0..55.0),
                uncertainty: rng.random_range(0.5..Rating::new().uncertainty),
            });
            (ratings.collect(), (0..seats).map(|seat| outcome.rank(seat)).collect())
        })
    }

    #[test]
    fn coming_last_never_gains_and_winning_alone_never_loses() {
        for (before, ranks) in any_tables() {
            let after = played(&before, &ranks, Rated::Fully);
            for (seat, (&before, after)) in before.iter().zip(after).enumerate() {
                if ranks[seat] > 0 && ranks.iter().max() == Some(&ranks[seat]) {
                    assert!(after.rating < before.rating && cautious(after) < cautious(before));
                } else if ranks[seat] == 0 && ranks.iter().filter(|&&rank| rank == 0).count() == 1 {
                    assert!(after.rating >= before.rating);
                }
            }
        }
    }

    #[test]
    fn a_player_who_took_a_hint_loses_as_much_as_any_and_gains_nothing() {
        for (before, ranks) in any_tables() {
            let honest = played(&before, &ranks, Rated::Fully);
            for (seat, hinted) in played(&before, &ranks, Rated::OnlyDown).into_iter().enumerate() {
                assert_eq!(hinted.rating, honest[seat].rating.min(before[seat].rating));
                assert!(cautious(hinted) <= cautious(before[seat]));
            }
        }
    }

    #[test]
    fn wins_over_newcomers_level_off_and_stay_provisional() {
        for seats in 2..=8 {
            let mut table = vec![Rating::new(); seats];
            for _ in 0..1000 {
                table[0] = played(&table, &Vec::from_iter(0..seats), Rated::Fully)[0];
            }
            assert!(points(table[0].rating) == 1250 && is_provisional(table[0]), "{table:?}");
        }
    }

    #[test]
    fn wins_over_one_rival_level_off_however_well_known_the_rival_is() {
        for uncertainty in [1.0, 3.0, Rating::new().uncertainty] {
            let mut pair = vec![Rating::new(), Rating { rating: 25.0, uncertainty }];
            for _ in 0..1000 {
                pair = played(&pair, &[0, 1], Rated::Fully);
            }
            // No higher than the ceiling that the rival set at first.
            let most = points(OPEN_CEILING.max(25.0 - 2.0 * uncertainty + LEAD));
            assert!((1250..=most).contains(&points(pair[0].rating)), "{pair:?}");
        }
    }

    #[test]
    fn someone_who_wins_half_their_games_against_a_bot_settles_at_its_rating() {
        let mut own = Rating::new();
        for game in 0..60 {
            assert!(game < 15 || !is_provisional(own));
            own = played(&[own, MASTER], &[game % 2, 1 - game % 2], Rated::Fully)[0];
        }
        assert!((points(own.rating) - points(MASTER.rating)).abs() < 50, "{own:?}");
    }
}
