//! How a game begins: from a new deal, or from the steps that were stored of it.

use super::game::Match;
use super::lineup::{dealt_in, names_of, pass_first_move};
use super::options::PRACTICE;
use super::room::Room;
use super::unseen::newly_unseen;
use super::viewers::Viewers;
use super::wager;
use crate::engine::{Illegal, Json, Occupant, PhotoRef, Refusal, Seat, Settings, list};
use crate::store::{Chair, Fault, Forfeit, Record, SeatRecord, Setup, now};

/// Deals a game to those who are here, and stores it. Also returns the unfinished games that its
/// one person has thereby forfeited.
pub async fn deal(room: &mut Room, viewers: &Viewers) -> Result<(Match, Vec<Forfeit>), Refusal> {
    let (tables, entry, mut setup) = (room.tables.clone(), room.entry, room.setup.clone());
    // Friends may sit out, but the rules refuse a `play` with too many bots.
    let seats = setup.owner.map_or(usize::MAX, |_| room.most_seats());
    let mut dealt = dealt_in(&setup, seats, |id| room.would_play(id, viewers));
    if setup.owner.is_some() {
        check_subjects_are_here(&setup, &dealt)?;
        check_enough(room, &dealt)?;
    }
    let occupants = Vec::from_iter(dealt.iter().map(|&index| setup.chairs[index].occupant()));
    let wager = wager::for_deal(&mut setup, entry, &tables.store).await?;
    let mut settings = setup.settings.clone();
    let memory = fill_from_memory(room, &dealt, &occupants, &mut settings).await?;
    let options = tables.options(entry, &settings).await?;
    setup.study = entry.rules.study(&options);
    setup.study.iter().for_each(|study| settings.extend(study.fixed.clone()));
    let mut terms = entry.rules.terms(&options, &occupants)?;
    if let Some(order) = &terms.order {
        dealt = order.iter().map(|&position| dealt[position]).collect();
    } else {
        pass_first_move(&mut setup, &mut dealt);
        let turned = Vec::from_iter(dealt.iter().map(|&index| setup.chairs[index].occupant()));
        terms = entry.rules.terms(&options, &turned)?;
    }
    terms.notes.extend(wager::note(wager));
    let (options, photos) = store_photos(room, options).await?;
    let album = tables.album(entry, &options).await?;

    let chairs = Vec::from_iter(dealt.iter().map(|&index| setup.chairs[index].clone()));
    let names = names_of(entry, &chairs, setup.is_blind());
    let seat = |(seat, chair): (Seat, &Chair)| SeatRecord {
        name: names.name(seat).into(),
        traveler: chair.traveler(),
        bot: if let Chair::Bot(bot) = chair { Some(bot.clone()) } else { None },
        program: chair.is_program(),
        ..SeatRecord::default()
    };
    let record = Record {
        id: tables.store.next_game_id(),
        code: room.code.clone(),
        game: entry.name.into(),
        settings,
        study: setup.study.is_some(),
        options,
        memory,
        hinted: setup.house.flag(PRACTICE.key) || setup.night().is_some(),
        wager,
        started: now(),
        ended: None,
        seats: chairs.iter().enumerate().map(seat).collect(),
        steps: Vec::new(),
    };
    let mut chance = tables.chance(record.id, 0);
    let (mut game, step) = Match::deal(entry, record, terms, &mut chance)?;
    for seat in newly_unseen(&game, &step.told, viewers) {
        game.record.seats[seat].unseen = Some(0);
    }
    setup.note_dealt(&game.record);
    let stored = Record { steps: vec![step], ..game.record.clone() };
    let forfeits = tables.store.begin_game(stored, setup.clone(), photos).await?;
    let seats: Vec<&str> = names.seats().map(|seat| names.name(seat)).collect();
    tracing::info!(game = entry.name, id = game.record.id, ?seats, "a game begins");
    (room.setup, room.game, room.album) = (setup, Some(game.record.id), album);
    room.ready.clear();
    Ok((game, forfeits))
}

/// Puts the id of each stored photograph in place of its file, and returns those ids too.
async fn store_photos(room: &Room, options: Json) -> Result<(Json, Vec<String>), Refusal> {
    let files = room.entry.rules.photos(&options);
    if files.is_empty() {
        return Ok((options, Vec::new()));
    }
    let ids = room.tables.photos.ids(&room.tables.store, &files).await?;
    let stored = ids.iter().cloned().map(PhotoRef::Stored).collect();
    Ok((room.entry.rules.with_photos(&options, stored)?, ids))
}

/// Forfeits come only of a game with one person in it, and nobody else is told of them.
pub fn tell_forfeits(forfeits: &[Forfeit], game: &Match, viewers: &mut Viewers) {
    let person = game.players().find_map(|(_, traveler)| viewers.find(traveler));
    let Some(visit) = person.map(|person| person.visit) else { return };
    for Forfeit { code, rating } in forfeits {
        let text = format!(
            "Your unfinished game is rated as lost, which leaves you at {rating}. \
             You can still finish it for coins: join {code}"
        );
        viewers.notify(visit, text);
    }
}

fn check_enough(room: &Room, dealt: &[usize]) -> Result<(), Refusal> {
    let missing = room.entry.seats.start().saturating_sub(dealt.len());
    if missing == 0 {
        return Ok(());
    }
    let chairs = room.setup.chairs.iter().enumerate();
    let away = chairs.filter(|(index, _)| !dealt.contains(index)).filter_map(|(_, c)| c.name());
    let away = Some(list(away, "or")).filter(|names| !names.is_empty());
    Err(Refusal::illegal(format!(
        "{} needs {missing} more. Wait for {}, or seat a bot: add {}",
        room.entry.title,
        away.as_deref().unwrap_or("a friend"),
        room.entry.usual_bot().name
    )))
}

/// Without this, the researcher could be dealt the seat of a subject who has yet to come.
fn check_subjects_are_here(setup: &Setup, dealt: &[usize]) -> Result<(), Refusal> {
    let wanted = setup.study.as_ref().map_or(0, |study| study.subjects.len());
    let others = setup.chairs.iter().enumerate().filter(|(_, chair)| {
        !chair.is_bot() && !chair.traveler().is_some_and(|id| setup.is_researcher(id))
    });
    let (here, absent): (Vec<_>, Vec<_>) = others.partition(|(index, _)| dealt.contains(index));
    match list(absent.iter().filter_map(|(_, chair)| chair.name()), "and") {
        absent if absent.is_empty() || here.len() >= wanted => Ok(()),
        absent => Err(Refusal::illegal(format!("The study waits for {absent} to come."))),
    }
}

/// For a person alone with bots, lets the game fill in settings from what it remembers of them.
async fn fill_from_memory(
    room: &Room,
    dealt: &[usize],
    occupants: &[Occupant],
    settings: &mut Settings,
) -> Result<Option<Json>, Refusal> {
    let first = dealt.first().and_then(|&index| room.setup.chairs[index].traveler());
    let is_alone = occupants.iter().skip(1).all(Occupant::is_bot);
    let has_memory = !room.entry.filled_from_memory.is_empty();
    let Some(traveler) = first.filter(|_| is_alone && has_memory) else { return Ok(None) };
    let standings = room.tables.store.standings(traveler).await?;
    let standing = standings.into_iter().find(|standing| standing.game == room.entry.name);
    let memory = standing.and_then(|standing| standing.memory);
    Ok(room.entry.rules.fill_from_memory(memory.as_ref(), settings, occupants)?)
}

/// Brings back an unfinished game. Its steps are read a page at a time, and each page waits its
/// turn among the bots. The inner error says why today's rules cannot go on with the game.
pub async fn resume(room: &Room, record: Record) -> Result<Result<Match, Illegal>, Fault> {
    let (tables, entry, id) = (&room.tables, room.entry, record.id);
    let mut page = tables.store.steps(id, 0).await?;
    if page.is_empty() {
        return Ok(Err(Illegal::new("the deal is missing")));
    }
    let deal = page.remove(0);
    let mut replayed = tables.think(move || Match::redeal(entry, record, &deal)).await;
    loop {
        let replay = move || {
            let mut game = replayed?;
            page.iter().try_for_each(|step| game.replay(step)).map(|()| game)
        };
        replayed = tables.think(replay).await;
        let Ok(game) = &replayed else { return Ok(replayed) };
        page = tables.store.steps(id, game.steps()).await?;
        if page.is_empty() {
            return Ok(replayed);
        }
    }
}
