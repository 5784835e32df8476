//! The menu of one game: whom to play, and by which options.

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::menu::{Menu, back_row};
use crate::engine::{Mood, OptionKind};
use crate::erased::{GameEntry, Offers};
use crate::table::{PRACTICE, STAKE, STAKES, masters};
use crate::term::layout::{WIDE, below, padded, rows_of, take_left, take_top};
use crate::term::palette::{CREAM, EMBER};
use crate::term::{Bindings, Canvas, centred};
use crate::visit::command::{Command, GameChoice, Lineup, NextGame};
use crate::visit::screen::action::{Action, Change, Panel};
use crate::visit::screen::keys;
use crate::visit::screen::known::Known;
use crate::visit::screen::layer::{Context, Heading, Layer};
use crate::visit::screen::list::{List, Row};
use crate::visit::way_up::{Rival, WayUp};

pub struct GameMenu {
    /// The options so far. Only the number of its bots counts: the row that is picked says which.
    lineup: Lineup,
    offers: Offers,
    cursor: usize,
}

impl GameMenu {
    /// It opens on the lesson for a stranger to the game, and on its usual opponent for anyone else.
    pub fn new(entry: &'static GameEntry, known: &Known) -> Self {
        let has_met = known.me.profile.met.iter().any(|game| game == entry.name);
        let usual = entry.ranked_bots().iter().position(|bot| bot.name == entry.usual_bots[0]);
        let cursor = usual.filter(|_| has_met).map_or(0, |bot| bot + 1);
        let game = GameChoice { settings: entry.featured_settings(), ..GameChoice::of(entry) };
        let lineup = Lineup { game, bots: entry.usual_bots.to_vec() };
        Self { lineup, offers: entry.offers(), cursor }
    }

    fn list(&self, known: &Known) -> List {
        let GameChoice { entry, settings, .. } = &self.lineup.game;
        let lesson = Command::Learn(Some(NextGame { entry, settings: settings.clone() }));
        let learn = Row::new("Learn to play", "learn", Action::Send(lesson));
        let mut rows = vec![learn.about("A short lesson that you play. No coins are at stake.")];
        let way = WayUp::of(entry, &known.me.victories);
        rows.extend(way.0.iter().map(|rival| self.bot_row(rival, &way)));
        let choice = GameChoice { settings: settings.clone(), ..GameChoice::of(entry) };
        let challenge = Action::Open(Panel::Challenge(choice.clone()));
        let host = Row::new("A table for friends", "open", Action::Send(Command::Host(choice)));
        rows.push(host.about("You get a line to send them. Bots can fill the other seats."));
        let challenge = Row::new("Challenge someone", "choose", challenge);
        rows.push(challenge.about("A friend who is in or out, or a visitor's program."));
        rows.extend(self.opponents_row());
        rows.extend(self.option_rows());
        let stakes = Row::new(STAKE.label, "open", Action::Open(Panel::Stakes(entry)));
        rows.push(stakes.about("Play the master for more coins."));
        rows.push(Row::new("The rules", "read", Action::Send(Command::Rules(Some(entry)))));
        rows.push(back_row());
        List::new(rows, self.cursor)
    }

    fn bot_row(&self, rival: &Rival, way: &WayUp) -> Row {
        let bot = rival.bot;
        let lineup = Lineup { bots: vec![bot.name; self.lineup.bots.len()], ..self.lineup.clone() };
        let row = Row::new(format!("Play the {}", rival.name()), "play", Action::Play(lineup));
        let note = match way.next() {
            Some(next) if next.bot.name == bot.name && rival.wins == 0 => "next".into(),
            _ if rival.wins == 0 => String::new(),
            _ => rival.progress(),
        };
        row.detail(bot.name).note(note).about(format!("{}.", bot.about))
    }

    fn opponents_row(&self) -> Option<Row> {
        let (entry, count) = (self.lineup.game.entry, self.lineup.bots.len());
        let (fewest, most) = (entry.seats.start() - 1, entry.seats.end() - 1);
        let turn = [fewest.max(count - 1), most.min(count + 1)]
            .map(|count| self.changed(|lineup| lineup.bots.resize(count, entry.usual_bots[0])));
        let row =
            Row::setting("Opponents").about(match (entry.most_seats)(&self.lineup.game.settings) {
                seats if seats <= most => "How many bots you play against. Other rules seat more",
                _ => "How many bots you play against",
            });
        (most > fewest).then(|| row.dial(&count.to_string(), turn))
    }

    fn option_rows(&self) -> Vec<Row> {
        let GameChoice { entry, settings, house } = &self.lineup.game;
        // A dial only steps to values that its option takes, so setting one cannot fail.
        let set = |word: String| self.changed(|it| _ = it.game.settings.set(&word, entry.options));
        let dials = entry.options.iter().filter(|spec| !matches!(spec.kind, OptionKind::Name));
        let mut rows = Vec::from_iter(entry.options.iter().filter_map(|spec| {
            Some(Row::offer(spec, &settings.value(spec), self.offers.get(spec.key)?, set))
        }));
        rows.extend(dials.map(|spec| {
            let from_memory = entry.filled_from_memory.iter().find(|(key, _)| *key == spec.key);
            match from_memory.filter(|_| settings.get(spec.key).is_none()) {
                Some((_, label)) => Row::option(spec, label, set),
                None => Row::option(spec, &settings.value(spec), set),
            }
        }));
        let set = |word: String| self.changed(|it| _ = it.game.house.set(&word, &[PRACTICE]));
        rows.push(Row::option(&PRACTICE, &house.value(&PRACTICE), set));
        rows
    }

    fn changed(&self, change: impl FnOnce(&mut Lineup)) -> Action {
        let mut lineup = self.lineup.clone();
        change(&mut lineup);
        lineup.bots.truncate((lineup.game.entry.most_seats)(&lineup.game.settings) - 1);
        Action::Change(Change::Lineup(lineup))
    }

    /// The opponent under the cursor, or else the usual one.
    fn draw_portrait(&self, canvas: &mut Canvas, area: Rect, named: bool) {
        let entry = self.lineup.game.entry;
        let pointed = self.cursor.checked_sub(1).and_then(|row| entry.ranked_bots().get(row));
        let character = pointed.unwrap_or(entry.usual_bot()).cast[0];
        canvas.picture(area, character.face(Mood::Calm));
        if named {
            let name = format!("The {}", character.name).fg(EMBER).bold();
            canvas.centre(Rect { y: area.bottom() + 1, ..area }, name);
        }
    }
}

impl Layer for GameMenu {
    fn bindings(&self, context: &Context) -> Bindings<Action> {
        self.list(context.known).bindings().then(keys::back())
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) -> Heading {
        let body = context.body;
        let (entry, list) = (self.lineup.game.entry, self.list(context.known));
        let about = format!("{}.", entry.about);
        let beside = match (body.width, body.height) {
            (..WIDE, _) => 0,
            (..110, _) | (_, ..28) => 12,
            (..160, _) | (_, ..44) => 19,
            _ => 30,
        };
        let mut stage = centred(padded(body), 2 * beside + 52, body.height);
        let portrait = take_left(&mut stage, 2 * beside, beside.min(3));
        // On a tall screen, a small portrait stands beside the words on the game.
        let above = if beside == 0 && body.height >= 28 { 7 } else { 0 };
        let indent = if above > 0 { 2 * above + 2 } else { 2 };
        let heading = rows_of(&about, stage.width - indent).max(above) + 1;
        let rows = list.height(below(stage, heading), context);
        let mut stage = centred(stage, stage.width, (heading + rows).max(beside + 2));
        if beside > 0 {
            self.draw_portrait(canvas, Rect { y: stage.y, height: beside, ..portrait }, true);
        }
        let mut heading = take_top(&mut stage, heading);
        let portrait = take_left(&mut heading, indent - 2, 2);
        if above > 0 {
            self.draw_portrait(canvas, Rect { height: above, ..portrait }, false);
        }
        canvas.paragraph(below(heading, above / 4), &about, CREAM);
        list.draw_with_about(canvas, Rect { height: rows, ..stage }, context);
        Heading::new(entry.title, "")
    }

    fn change(&mut self, change: Change) {
        match change {
            Change::Point(row) => self.cursor = row,
            Change::Lineup(lineup) => self.lineup = lineup,
            _ => {}
        }
    }
}

pub fn stakes(entry: &'static GameEntry) -> Menu {
    let rows = move |context: &Context| {
        let rows = STAKES.iter().filter_map(|stake| {
            let mut game = GameChoice::of(entry);
            game.house.set(&format!("{}={stake}", STAKE.key), &[STAKE]).ok()?;
            let short = i64::from(game.house.number(STAKE.key)?) - context.known.me.coins;
            let play = Action::Play(Lineup { game, bots: masters(entry) });
            let row = Row::new(format!("Play for {stake} coins"), "play", play).two_taps();
            Some(if short > 0 { row.detail(format!("{short} short")) } else { row })
        });
        rows.chain([back_row()]).collect()
    };
    Menu::new(STAKE.label, rows).saying(
        "Against the master, by the usual rules and without hints. Your coins lie on the table \
         until the game is finished.",
    )
}
