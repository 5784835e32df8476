//! The keys that work now. One list feeds the key handling, the hint bar, the help and the
//! buttons, so they cannot disagree.

use std::borrow::Cow;

use super::key::Key;
use super::keyboard;

/// Mostly fixed words, which need no copy, for the list is made anew at every key.
type Label = Cow<'static, str>;

/// Room for as many bindings as most lists have, in the kilobyte that allocators are quickest with.
const USUAL: usize = 9;

pub struct Binding<A> {
    /// `Up/Down`
    pub label: Label,
    /// `count`
    pub does: Label,
    /// Whether the hint bar shows it. The help shows all.
    pub in_bar: bool,
    pub keys: Vec<(Key, A)>,
    /// The words on its button, if it has one. The button does what the first key does.
    pub button: Option<Label>,
    /// Whether a tap on it must be confirmed by a second.
    pub twice: bool,
}

/// Most useful first: a narrow hint bar drops the last ones. A letter works in either case,
/// and on a keyboard without Latin letters.
pub struct Bindings<A>(pub Vec<Binding<A>>);

impl<A> Default for Bindings<A> {
    fn default() -> Self {
        Self(Vec::with_capacity(USUAL))
    }
}

impl<A> Bindings<A> {
    /// One key, and a button that says `does`.
    pub fn key(self, key: Key, does: impl Into<Label>, action: A) -> Self {
        let does = does.into();
        self.group(key.label(), does.clone(), [(key, action)]).button(does)
    }

    pub fn letter(self, letter: char, does: impl Into<Label>, action: A) -> Self {
        self.key(Key::Char(letter), does, action)
    }

    pub fn up_down(self, does: impl Into<Label>, up: A, down: A) -> Self {
        self.group("Up/Down", does, [(Key::Up, up), (Key::Down, down)])
    }

    pub fn left_right(self, does: impl Into<Label>, left: A, right: A) -> Self {
        self.group("Left/Right", does, [(Key::Left, left), (Key::Right, right)])
    }

    /// The keys `1` up to `last` (at most `9`). `action` gets the digit.
    pub fn digits(self, last: usize, does: impl Into<Label>, action: impl Fn(usize) -> A) -> Self {
        const RANGES: [&str; 9] = ["1", "1-2", "1-3", "1-4", "1-5", "1-6", "1-7", "1-8", "1-9"];
        let keys = ('1'..='9').zip(1..=last).map(|(key, digit)| (Key::Char(key), action(digit)));
        self.group(RANGES[last.clamp(1, 9) - 1], does, keys)
    }

    /// Several keys under one label, with no button.
    pub fn group(
        mut self,
        label: impl Into<Label>,
        does: impl Into<Label>,
        keys: impl IntoIterator<Item = (Key, A)>,
    ) -> Self {
        let (label, does, keys) = (label.into(), does.into(), keys.into_iter().collect());
        self.0.push(Binding { label, does, in_bar: true, keys, button: None, twice: false });
        self
    }

    /// Keeps the last binding out of the hint bar, and takes away its button.
    pub fn quietly(self) -> Self {
        self.change_last(|last| (last.in_bar, last.button) = (false, None))
    }

    /// Gives the last binding a button with these words: `Offer card 2`.
    pub fn button(self, words: impl Into<Label>) -> Self {
        self.change_last(|last| last.button = Some(words.into()))
    }

    pub fn no_button(self) -> Self {
        self.change_last(|last| last.button = None)
    }

    /// Makes a tap on the last binding wait for a second: for a move that cannot be taken back,
    /// and that was not chosen beforehand.
    pub fn twice(self) -> Self {
        self.change_last(|last| last.twice = true)
    }

    fn change_last(mut self, change: impl FnOnce(&mut Binding<A>)) -> Self {
        if let Some(last) = self.0.last_mut() {
            change(last);
        }
        self
    }

    /// Adds bindings only if `condition` holds.
    pub fn when(self, condition: bool, add: impl FnOnce(Self) -> Self) -> Self {
        if condition { add(self) } else { self }
    }

    /// These, then those of `others` whose keys are not all taken.
    pub fn then(mut self, others: Self) -> Self {
        for binding in others.0 {
            let is_taken = |key| self.keys().any(|(bound, _)| bound == key);
            if !binding.keys.iter().all(|(key, _)| is_taken(key)) {
                self.0.push(binding);
            }
        }
        self
    }

    pub fn map<B>(self, convert: impl Fn(&Key, A) -> B) -> Bindings<B> {
        let convert_all = |Binding { label, does, in_bar, keys, button, twice }: Binding<A>| {
            let keys = keys.into_iter().map(|(key, action)| (convert(&key, action), key));
            let keys = keys.map(|(action, key)| (key, action)).collect();
            Binding { label, does, in_bar, keys, button, twice }
        };
        Bindings(self.0.into_iter().map(convert_all).collect())
    }

    pub fn find(&self, pressed: &Key) -> Option<&A> {
        let latin = if let Key::Char(typed) = pressed { keyboard::latin(*typed) } else { '\0' };
        let matches = |key: &Key| {
            key == pressed || matches!(key, Key::Char(bound) if bound.eq_ignore_ascii_case(&latin))
        };
        self.keys().find(|(key, _)| matches(key)).map(|(_, action)| action)
    }

    fn keys(&self) -> impl Iterator<Item = &(Key, A)> {
        self.0.iter().flat_map(|binding| &binding.keys)
    }
}
