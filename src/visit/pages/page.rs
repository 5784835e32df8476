//! An answer that is read: text for people, and data for programs.

use serde_json::Value;

pub struct Page {
    pub title: String,
    /// A heading, which may be empty, and the items under it.
    pub sections: Vec<(String, Vec<Item>)>,
    pub data: Value,
}

/// One line of a page.
#[derive(Clone, PartialEq, Debug)]
pub struct Item {
    /// What the line is about, which a screen makes stand out. It may be empty.
    pub term: String,
    pub text: String,
}

impl Item {
    pub fn new(term: impl Into<String>, text: impl Into<String>) -> Self {
        Self { term: term.into(), text: text.into() }
    }
}

impl From<String> for Item {
    fn from(text: String) -> Self {
        Self::new("", text)
    }
}

impl std::fmt::Display for Item {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let joint = if self.term.is_empty() { "" } else { ": " };
        write!(out, "{}{joint}{}", self.term, self.text)
    }
}

impl Page {
    pub fn new(title: impl Into<String>, data: Value) -> Self {
        Self { title: title.into(), sections: Vec::new(), data }
    }

    /// Adds a section, unless it has no items.
    pub fn section(mut self, heading: &str, items: impl IntoIterator<Item: Into<Item>>) -> Self {
        let items = Vec::from_iter(items.into_iter().map(Into::into));
        self.sections.extend((!items.is_empty()).then(|| (heading.into(), items)));
        self
    }

    /// Says `text` if there is nothing else to say.
    pub fn or_else(self, text: &str) -> Self {
        if self.sections.is_empty() { self.section("", [text.to_owned()]) } else { self }
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![format!("{}.", self.title)];
        for (heading, items) in &self.sections {
            lines.extend((!heading.is_empty()).then(|| format!("{heading}:")));
            lines.extend(items.iter().map(Item::to_string));
        }
        lines
    }
}
