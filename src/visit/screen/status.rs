//! What a door needs to know of a frame, besides what is in it.

#[derive(Clone, PartialEq, Debug, Default)]
pub struct Status {
    pub title: String,
    pub your_turn: bool,
    /// Other people are at the table.
    pub among_people: bool,
    /// A few words on the other tables that wait for the visitor, if any do.
    pub elsewhere: Option<String>,
    /// The visitor plays over days, or is challenged, and so has a use for notifications.
    pub expects_alerts: bool,
    /// Set in one frame only, and only with the bell on.
    pub alert: Option<Alert>,
    /// The link that is on show, for a door that can copy or share it.
    pub link: Option<String>,
}

/// Other people have begun to wait for the visitor.
#[derive(Clone, PartialEq, Debug)]
pub struct Alert {
    pub text: String,
    /// It is the turn in a game that is played at one sitting, so the visitor is likely looking.
    pub is_routine: bool,
}

impl Status {
    /// The title, led by what waits for the visitor.
    pub fn window_title(&self) -> String {
        let waiting = if self.your_turn { Some("Your turn") } else { self.elsewhere.as_deref() };
        waiting.map_or_else(|| self.title.clone(), |what| format!("● {what} · {}", self.title))
    }
}
