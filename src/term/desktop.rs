//! What a terminal shows outside its screen: the window's title, and notifications.

use super::terminal::Terminal;

const SAVE_TITLE: &[u8] = b"\x1b[22;2t";
const RESTORE_TITLE: &[u8] = b"\x1b[23;2t";

pub struct Desktop {
    /// What comes before a notification's text. `None` for a terminal that is in no window.
    notification: Option<&'static str>,
    /// The title that was set last. Until there is one, the window keeps its own.
    title: Option<String>,
}

impl Desktop {
    pub fn new(terminal: &Terminal) -> Self {
        // Never both: a terminal that knows the two would show each notification twice.
        let notification = if terminal.is(&["rxvt"]) { "777;notify;tavern;" } else { "9;" };
        let has_window = !terminal.is(&["vt", "linux", "ansi"]);
        Self { notification: has_window.then_some(notification), title: None }
    }

    pub fn has_set_title(&self) -> bool {
        self.title.is_some()
    }

    pub fn set_title(&mut self, title: String, ascii: bool, out: &mut Vec<u8>) {
        if self.notification.is_none() || self.title.as_ref() == Some(&title) {
            return;
        }
        if self.title.is_none() {
            out.extend(SAVE_TITLE);
        }
        command("2;", &title, ascii, out);
        self.title = Some(title);
    }

    /// `text` must not start with a digit, or some terminals take it for another command.
    pub fn notify(&self, text: &str, ascii: bool, out: &mut Vec<u8>) {
        self.notification.iter().for_each(|start| command(start, text, ascii, out));
    }

    /// Empties the title first, for a terminal that cannot bring the old one back.
    pub fn leave(&mut self, out: &mut Vec<u8>) {
        if self.title.take().is_some() {
            command("2;", "", true, out);
            out.extend(RESTORE_TITLE);
        }
    }
}

/// An operating system command, from which `text` cannot break out.
fn command(start: &str, text: &str, ascii: bool, out: &mut Vec<u8>) {
    let is_safe = |&c: &char| !c.is_control() && c != ';' && (c.is_ascii() || !ascii);
    let text = String::from_iter(text.chars().filter(is_safe));
    out.extend(format!("\x1b]{start}{}\x1b\\", text.trim()).as_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent_to(kind: &str) -> String {
        let mut desktop = Desktop::new(&Terminal { kind: kind.into(), ..Terminal::default() });
        let mut out = Vec::new();
        (0..2).for_each(|_| desktop.set_title("● a\x07\x1b\u{9c}".into(), true, &mut out));
        desktop.notify("é;b", false, &mut out);
        desktop.leave(&mut out);
        String::from_utf8(out).unwrap().replace('\x1b', "^")
    }

    #[test]
    fn a_title_is_sent_once_and_put_back_and_text_stays_text() {
        assert_eq!(sent_to("xterm-256color"), r"^[22;2t^]2;a^\^]9;éb^\^]2;^\^[23;2t");
        assert!(sent_to("rxvt-unicode").contains(r"^]777;notify;tavern;éb^\"));
        assert_eq!(sent_to("vt100") + &sent_to("linux"), "");
    }
}
