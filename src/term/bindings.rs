//! The keys that work now. One list feeds the key handling, the hint bar and the help, so the
//! three cannot disagree.

use std::borrow::Cow;

use super::Key;

/// Mostly fixed words, which need no copy, for the list is made anew at every key.
type Label = Cow<'static, str>;

pub struct Binding<A> {
    /// `Up/Down`
    pub label: Label,
    /// `count`
    pub does: Label,
    /// Whether the hint bar shows it. The help shows all.
    pub in_bar: bool,
    pub keys: Vec<(Key, A)>,
}

/// Most useful first: a narrow hint bar drops the last ones. A letter works in either case.
pub struct Bindings<A>(pub Vec<Binding<A>>);

impl<A> Default for Bindings<A> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<A> Bindings<A> {
    pub fn key(self, key: Key, does: impl Into<Label>, action: A) -> Self {
        self.group(key.label(), does, [(key, action)])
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

    pub fn group(
        mut self,
        label: impl Into<Label>,
        does: impl Into<Label>,
        keys: impl IntoIterator<Item = (Key, A)>,
    ) -> Self {
        let keys = keys.into_iter().collect();
        self.0.push(Binding { label: label.into(), does: does.into(), in_bar: true, keys });
        self
    }

    /// Keeps the last binding out of the hint bar.
    pub fn quietly(mut self) -> Self {
        if let Some(last) = self.0.last_mut() {
            last.in_bar = false;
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
            if !binding.keys.iter().all(|(key, _)| self.find(key).is_some()) {
                self.0.push(binding);
            }
        }
        self
    }

    pub fn map<B>(self, convert: impl Fn(&Key, A) -> B) -> Bindings<B> {
        let convert_all = |Binding { label, does, in_bar, keys }: Binding<A>| {
            let keys = keys.into_iter().map(|(key, action)| (convert(&key, action), key));
            Binding { label, does, in_bar, keys: keys.map(|(action, key)| (key, action)).collect() }
        };
        Bindings(self.0.into_iter().map(convert_all).collect())
    }

    pub fn find(&self, pressed: &Key) -> Option<&A> {
        let matches = |key: &Key| match (key, pressed) {
            (Key::Char(bound), Key::Char(pressed)) => bound.eq_ignore_ascii_case(pressed),
            _ => key == pressed,
        };
        let mut keys = self.0.iter().flat_map(|binding| &binding.keys);
        keys.find(|(key, _)| matches(key)).map(|(_, action)| action)
    }
}
