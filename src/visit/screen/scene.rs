//! All that is on the screen, and how news and actions change it.

use std::sync::Arc;

use ratatui::layout::{Rect, Size};
use tokio::time::Instant;

use super::action::{Action, Change, Purpose};
use super::bars::{TopBar, draw_hints};
use super::keys;
use super::known::{Known, Reseated};
use super::layer::Context;
use super::log::Entry;
use super::orders::Orders;
use super::panels::{self, CornerPage, LinkPage, Review, Rivals, Shop, TextPage, questions};
use super::places::{CommonRoom, Cue, Game, Gathering, Night, Playback, Shown, Story};
use super::request::Request;
use super::stack::{Place, Stack};
use super::status::{Alert, Status};
use super::toast::Toast;
use super::typing::{Typed, Typing};
use super::viewport::Viewport;
use crate::engine::Settings;
use crate::erased::AnyIntent;
use crate::lobby::Lobby;
use crate::table::{Seating, StepView};
use crate::term::palette::{CREAM, NIGHT};
use crate::term::{AnyAction, Bindings, Canvas, Key};
use crate::visit::command::{Command, Expecting, Lineup, Situation, parse};
use crate::visit::front::Order;
use crate::visit::news::{News, advice_of};
use crate::visit::pages::{Page, turns_in_brief};

pub struct Scene {
    lobby: Arc<Lobby>,
    viewport: Viewport,
    known: Known,
    stack: Stack,
    top_bar: TopBar,
    toast: Toast,
    typing: Typing,
    orders: Orders,
    /// Goes up with each new place and each new prompt.
    question: u64,
    /// A newcomer has yet to be asked their name.
    name_is_due: bool,
    /// The latest since the last frame.
    alert: Option<Alert>,
    /// What waits on arrival is in the first frame, and rings no bell.
    has_drawn: bool,
}

impl Scene {
    pub fn new(lobby: Arc<Lobby>, viewport: Viewport) -> Self {
        Self {
            known: Known { games: lobby.games.clone(), ..Known::default() },
            stack: Stack::new(),
            top_bar: TopBar::new(lobby.config().name.clone()),
            toast: Toast::default(),
            typing: Typing::new(lobby.config().limits.typed_characters.count()),
            orders: Orders::default(),
            lobby,
            viewport,
            question: 0,
            name_is_due: false,
            alert: None,
            has_drawn: false,
        }
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn display(&self) -> &Settings {
        &self.known.me.profile.display
    }

    pub fn question(&self) -> u64 {
        self.question
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_open()
    }

    pub fn is_your_turn(&self) -> bool {
        self.stack.game().is_some_and(Game::is_your_turn)
    }

    /// `Some` if Enter would now make a move or leave a result: whether the last move was their own.
    pub fn enter_counts(&self) -> Option<bool> {
        let Some(Place::Game(game)) = self.stack.uncovered() else { return None };
        let (playback, at_rest) = (&game.playback, !game.playback.is_showing());
        (at_rest && !self.is_typing())
            .then(|| playback.stage.step_view.own && playback.result.is_none())
    }

    pub fn next_order(&mut self) -> Option<Order> {
        let is_covered = self.stack.game().is_some() && self.stack.uncovered().is_none();
        let is_alone = |seating: &Arc<Seating>| seating.is_playing && !seating.has_other_people();
        self.orders.next(is_covered && self.known.seating.as_ref().is_some_and(is_alone))
    }

    /// A newcomer is asked once they are at the table, and have not claimed to be somebody else.
    pub fn ask_name_if_due(&mut self) -> bool {
        let is_settled = self.known.seating.as_ref().is_some_and(|table| table.claiming.is_none());
        let asks = self.name_is_due && is_settled && self.stack.uncovered().is_some();
        let asks = asks && !self.is_typing();
        if asks {
            self.name_is_due = false;
            self.typing.ask_name(&self.known.me.name);
        }
        asks
    }

    pub fn due(&self) -> Option<Instant> {
        self.stack.place().due().into_iter().chain(self.top_bar.due()).min()
    }

    pub fn wake(&mut self, area: Rect) {
        self.viewport.area = area;
        self.top_bar.wake();
        if let Place::Story(story) = self.stack.place_mut() {
            story.wake();
        }
        self.play_on(|_| ());
    }

    pub fn take(&mut self, news: News) {
        if matches!(news, News::Hint(_) | News::Recap(_) | News::Refused(_) | News::Left) {
            self.toast.thinking = false;
        }
        match news {
            // The way back is for the door to keep out of sight.
            News::Hello | News::WayBack(_) => {}
            News::Traveler(me) => {
                self.name_is_due &= me.name == self.known.me.name;
                self.known.me = me;
            }
            News::Room(room) => self.known.room = room,
            News::Kept(kept) => self.known.kept = kept,
            News::Turns(turns) => self.known.turns = turns,
            News::NewTurn(turn) => self.note_turn(turn.headline()),
            News::Story(story) => self.go_to(Place::Story(Story::new(story, self.pace()))),
            News::Greeting(who, text) => self.known.log.push(Entry::Remark(who, text)),
            News::Info(text) => self.note(text),
            News::NewKey(notice) => self.stack.open_lasting(questions::new_key(notice)),
            News::AskName => self.name_is_due = true,
            News::Refused(refusal) => {
                self.typing.hand_back();
                self.toast.complain(refusal.text);
            }
            News::Chat(chat) => {
                let entry = Entry::Chat(chat.clone());
                if self.stack.game().is_some() && !Game::has_room_for(&entry, &self.context()) {
                    self.top_bar.show_chat(chat);
                }
                self.known.log.push(entry);
            }
            News::Thinking => self.toast.thinking = true,
            News::Progress(progress) => self.toast.progress = progress,
            News::Hint(hint) => self.inform(advice_of(&hint)),
            News::Pass(pass) => {
                self.stack.open(LinkPage::pass(&self.known.me.name, pass.link.clone()))
            }
            News::Invitation { name, link } => self.stack.open(LinkPage::personal(&name, link)),
            News::Page(page) => self.stack.open(TextPage::new(*page)),
            News::History(history) => self.stack.open(panels::history(history)),
            News::Corner(corner) => self.stack.open(CornerPage::new(*corner)),
            News::ErasingPreview(preview) => self.stack.open(questions::before_erasing(&preview)),
            News::Erased(traveler) => self.known.log.forget_chat_of(traveler),
            News::Rivals => self.stack.open(Rivals::default()),
            News::Keepsakes => self.stack.open(Shop::default()),
            News::Recap(recap) => self.stack.open(Review::new(recap)),
            News::Look(seating, Some(step_view)) => {
                let lines = seating.entry.rules.describe(&step_view.view, &seating.names);
                self.stack
                    .open(TextPage::new(Page::new("The table", ().into()).section("", lines)));
            }
            News::Look(_, None) => self.stack.close_all(),
            News::Left => {
                self.known.leave_table();
                self.go_to(Place::CommonRoom(CommonRoom::default()));
            }
            News::Seating(seating) => self.reseat(seating),
            News::Night(report) if report.ending.is_some() && !report.follows_result => {
                self.go_to(Place::Night(Night::over(report)));
            }
            News::Night(_) => {}
            News::NightChoice(choice) => {
                self.known.leave_table();
                self.go_to(Place::Night(Night::choosing(choice)));
            }
            News::Claim(claim) => {
                let text = format!("A claim to the seat of {}.", claim.name);
                self.alert = Some(Alert { text, is_routine: false });
            }
            News::StepView(step_view) if step_view.fresh => self.begin_game(step_view),
            News::StepView(step_view) => self.queue(Cue::Step(step_view)),
            News::Teach { text, waits } => self.queue(Cue::Teach { text, waits }),
            News::Ended(ended) => self.queue(Cue::Ended(ended)),
            News::Concluded { headline, text } => self.queue(Cue::Concluded { headline, text }),
            News::Clock(ends) => self.play_on(|playback| playback.start_clock(ends)),
            News::ClockStopped(left) => self.play_on(|playback| playback.stop_clock(left)),
        }
    }

    pub fn inform(&mut self, text: String) {
        self.toast.inform(text);
    }

    /// Puts it in the log, and in a toast too unless the log is in sight.
    fn note(&mut self, text: String) {
        let entry = Entry::Note(text.clone());
        let is_in_sight = match self.stack.uncovered() {
            Some(Place::CommonRoom(_) | Place::Gathering(_)) => true,
            Some(Place::Game(game)) => {
                game.playback.result.is_none() && Game::has_room_for(&entry, &self.context())
            }
            Some(Place::Story(_) | Place::Night(_)) | None => false,
        };
        if !is_in_sight {
            self.inform(text);
        }
        self.known.log.push(entry);
    }

    fn note_turn(&mut self, text: String) {
        // Anywhere else a row or a banner says it, for as long as it is true.
        if self.known.seating.is_some() && !self.is_free_to_go() && self.has_drawn {
            self.inform(text.clone());
        }
        self.alert = Some(Alert { text, is_routine: false }).filter(|_| self.has_drawn);
    }

    /// At a table where nobody is waiting for the visitor, or is about to.
    fn is_free_to_go(&self) -> bool {
        let is_free = |seating: &Arc<Seating>| match self.stack.game() {
            Some(Game { playback }) if playback.is_showing() => false,
            _ => !seating.code.is_empty() && (!seating.is_playing || seating.is_slow()),
        };
        self.known.seating.as_ref().is_some_and(is_free) && !self.is_your_turn()
    }

    fn go_to(&mut self, place: Place) {
        self.stack.go_to(place);
        self.top_bar.clear_chat();
        self.set_prompt(None);
    }

    fn reseat(&mut self, seating: Arc<Seating>) {
        let Reseated { same_table, someone_is_back, may_now_claim } =
            self.known.reseat(seating.clone(), |code| self.lobby.link(code));
        if someone_is_back {
            // An earlier notice says that they are away.
            self.toast.keep_last(1);
        }
        match self.stack.place() {
            Place::Game(_) if same_table => self.play_on(|playback| playback.reseat(&seating)),
            Place::Gathering(_) if same_table => {}
            _ if seating.game.is_none() => self.go_to(Place::Gathering(Gathering::default())),
            _ => {}
        }
        if may_now_claim {
            self.stack.open_lasting(questions::were_you_here());
        }
    }

    fn begin_game(&mut self, first: Arc<StepView>) {
        let Some(seating) = self.known.seating.clone() else { return };
        if let Some(headline) = self.stack.game().and_then(|old| old.playback.unseen_result()) {
            self.note(format!("The last game: {headline}"));
        }
        match Playback::new(seating, &first, self.known.me.coins, self.pace()) {
            Ok(playback) => self.go_to(Place::Game(Box::new(Game { playback }))),
            Err(refusal) => self.toast.complain(refusal.text),
        }
        self.queue(Cue::Step(first));
    }

    fn queue(&mut self, cue: Cue) {
        self.play_on(|playback| playback.queue(cue));
    }

    /// Changes the playback, lets it run on, and follows up what it then showed.
    fn play_on(&mut self, change: impl FnOnce(&mut Playback)) {
        let Some(Game { playback }) = self.stack.game_mut() else { return };
        let prompt_before = playback.prompt();
        playback.set_speed(&self.known.me.profile.display);
        change(playback);
        for shown in playback.run() {
            match shown {
                Shown::Event(text) => self.known.log.push(Entry::Event(text)),
                Shown::Step(step) => self.orders.push(Order::CaughtUp(step)),
                Shown::Turn if playback.seating.has_other_people() => {
                    let text = format!("Your move in {}.", playback.seating.entry.title);
                    self.alert = Some(Alert { text, is_routine: !playback.seating.is_slow() });
                }
                Shown::Turn => {}
            }
        }
        let has_moved_on = |now: &Arc<Seating>| {
            now.game.is_none() && now.entry.name != playback.seating.entry.name
        };
        let prompt = playback.prompt();
        if playback.result.is_some() && self.known.seating.as_ref().is_some_and(has_moved_on) {
            self.go_to(Place::Gathering(Gathering::default()));
        } else if prompt != prompt_before {
            self.set_prompt(prompt);
        }
    }

    fn set_prompt(&mut self, prompt: Option<u64>) {
        self.question += 1;
        if self.typing.set_prompt(prompt) {
            self.toast.complain("The game has moved on. Enter closes this line.".into());
        }
    }

    fn pace(&self) -> f64 {
        self.lobby.config().pace
    }

    /// Any key does this first. Returns whether there was a toast.
    pub fn dismiss_notices(&mut self) -> bool {
        self.typing.forget_sent();
        self.top_bar.fold_chat();
        self.toast.dismiss()
    }

    /// A key, while no text is being typed.
    pub fn press(&mut self, key: Key) {
        if let Some(action) = self.bindings().find(&key).cloned() {
            return self.act(action);
        }
        match (key, self.stack.uncovered()) {
            (key @ (Key::Char(_) | Key::Paste(_) | Key::Text(_)), Some(Place::Gathering(_))) => {
                self.act(keys::say());
                self.act(Action::FieldKey(key));
            }
            (Key::Paste(_), _) => {
                self.toast.complain("There is nowhere to paste that just now.".into())
            }
            (_, Some(Place::Story(story))) if story.is_on_the_road() => self.act(Action::GoOn),
            (_, Some(Place::Game(game))) if game.playback.is_showing() => {
                self.act(Action::Skip { all: false });
            }
            // Somebody who is shown as away is back with any key.
            (_, Some(Place::Game(_))) => self.orders.push(Order::Stir),
            _ => {}
        }
    }

    /// A tap on one of the game's own targets.
    pub fn tap_board(&mut self, action: &AnyAction) {
        self.ask_board(|Playback { board, stage, .. }| board.tap(action, &stage.state()));
    }

    pub fn act(&mut self, action: Action) {
        match action {
            Action::Send(command) => self.orders.send(command),
            Action::CloseAndSend(command) => {
                self.stack.close_all();
                self.orders.send(command);
            }
            Action::Play(lineup) => self.play(lineup),
            Action::Hint => match self.known.seating.as_ref().and_then(|it| it.hint?.warning()) {
                Some(warning) if self.is_your_turn() => {
                    self.stack.open(questions::before_a_hint(warning))
                }
                _ => self.act(Action::CloseAndSend(Command::Hint)),
            },
            Action::Type(label, purpose) => self.typing.open(label, purpose, String::new()),
            Action::FieldKey(key) => self.type_key(&key),
            Action::Open(panel) => {
                let keys = || self.stack.place().layer().bindings(&self.context());
                let panel = panels::open(panel, &self.known, keys);
                self.stack.open_boxed(panel);
            }
            Action::Close => self.stack.close(),
            Action::Change(change) => self.stack.top_mut().change(change),
            Action::At(row, action) => {
                self.act(Action::Change(Change::Point(row)));
                self.act(*action);
            }
            Action::GameKey(key) => {
                self.ask_board(|Playback { board, stage, .. }| board.press(&key, &stage.state()));
            }
            Action::Skip { all } => {
                self.orders.push(Order::Stir);
                self.play_on(|playback| playback.skip(all));
            }
            Action::GoOn => match self.stack.place_mut() {
                Place::Story(story) if story.is_on_the_road() => story.go_in(),
                Place::Story(_) | Place::Night(_) => {
                    self.go_to(Place::CommonRoom(CommonRoom::default()))
                }
                Place::Game(_) => self.go_to(Place::Gathering(Gathering::default())),
                Place::CommonRoom(_) | Place::Gathering(_) => {}
            },
        }
    }

    fn play(&mut self, lineup: Lineup) {
        match self.known.unfinished(lineup.game.entry) {
            Some(unfinished) => self.stack.open(questions::resume_first(unfinished, lineup)),
            None => self.orders.send(Command::Play(lineup)),
        }
    }

    fn ask_board(&mut self, ask: impl FnOnce(&mut Playback) -> Option<AnyIntent>) {
        let Some(Game { playback }) = self.stack.game_mut() else { return };
        let prompt = playback.prompt();
        self.orders.push(Order::Stir);
        if playback.late_keys.is_late() {
            return;
        }
        match ask(playback) {
            Some(AnyIntent::Move(words)) => self.orders.send(Command::Move { words, prompt }),
            Some(AnyIntent::Type { label, prefix, text }) => {
                self.typing.open(&label, Purpose::Move { prefix, prompt }, text);
            }
            None => {}
        }
    }

    fn type_key(&mut self, key: &Key) {
        if self.typing.is_a_move() {
            self.orders.push(Order::Stir);
        }
        match self.typing.press(key) {
            Typed::Nothing => {}
            Typed::Notice(notice) => self.toast.complain(notice),
            Typed::Command(command) => self.orders.send(command),
            Typed::Line(text) => self.read_line(text),
        }
    }

    /// A typed `play` or `hint` gets the same question first as its row or its key does.
    fn read_line(&mut self, text: String) {
        let prompt =
            self.stack.game().and_then(|game| game.playback.stage.step_view.prompt.as_ref());
        let moves = prompt.map_or(&[][..], |prompt| &prompt.moves);
        let situation =
            Situation { games: &self.known.games, expecting: Expecting::Nothing, moves };
        match parse(&text, None, &situation) {
            Ok(Command::Play(lineup)) => self.play(lineup),
            Ok(Command::Hint) => self.act(Action::Hint),
            _ => self.orders.push(Order::Line { text, prompt: None }),
        }
    }

    fn bindings(&self) -> Bindings<Action> {
        if self.is_typing() {
            return self.typing.bindings();
        }
        let own = self.stack.top().bindings(&self.context());
        match self.request() {
            Some(request) => own.then(request.into_bindings()),
            None => own,
        }
    }

    fn request(&self) -> Option<Request> {
        let next_turn = || Request::next_turn(&self.known.turns).filter(|_| self.is_free_to_go());
        Request::pending(self.known.seating.as_ref()?).or_else(next_turn)
    }

    pub fn draw(&mut self, canvas: &mut Canvas) -> Status {
        let (Viewport { area, controls }, tavern) = (self.viewport, &self.lobby.config().name);
        canvas.fill(area, NIGHT);
        if self.viewport.is_too_small() {
            let words = format!("Needs {}. This is {}.", self.viewport.smallest(), area.as_size());
            canvas.paragraph(area, &words, CREAM);
            return Status { title: tavern.clone(), ..Status::default() };
        }
        let (context, bindings) = (self.context(), self.bindings());
        let heading = self.stack.draw(canvas, &context);
        let unfinished = self.stack.game().filter(|game| game.playback.result.is_none());
        let coins = unfinished.map_or(self.known.me.coins, |game| game.playback.coins);
        let subject = self.known.subject_id();
        let name = subject.unwrap_or(&self.known.me.name);
        self.top_bar.draw(canvas, &heading, name, subject.is_none().then_some(coins));
        self.typing.draw(canvas, context.body, controls);
        let reserved = if self.is_typing() { Size::new(area.width, 1) } else { heading.reserved };
        self.toast.draw(canvas, context.body, reserved);
        self.request().iter().for_each(|request| request.draw(canvas));
        match self.viewport.hint_bar() {
            Some(bar) => draw_hints(canvas, bar, &bindings),
            None => canvas.buttons(&bindings),
        }
        if canvas.lacks_pictures() {
            return Status::default();
        }
        self.stack.note_drawn();
        self.has_drawn = true;
        let (seating, elsewhere) =
            (self.known.seating.as_deref(), turns_in_brief(&self.known.turns));
        Status {
            title: format!("{} - {tavern}", heading.title),
            your_turn: self.is_your_turn(),
            among_people: seating.is_some_and(Seating::has_other_people),
            expects_alerts: elsewhere.is_some() || seating.is_some_and(Seating::is_slow),
            elsewhere,
            alert: self.alert.take().filter(|_| self.display().get("bell") != Some("off")),
            link: heading.link,
        }
    }

    fn context(&self) -> Context<'_> {
        let Viewport { area, controls } = self.viewport;
        let body = self.viewport.body(self.request().map_or(1, |request| request.rows(area)));
        Context { known: &self.known, body, controls }
    }
}
