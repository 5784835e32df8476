//! A value for each seat, small enough to copy, since a search copies a view at every move.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub const MOST_SEATS: usize = 4;

/// Reads as a slice, and in JSON is a list.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct BySeat<T> {
    values: [T; MOST_SEATS],
    seats: u8,
}

impl<T: Copy + Default> BySeat<T> {
    pub fn filled(value: T, seats: usize) -> Self {
        std::iter::repeat_n(value, seats).collect()
    }
}

/// Two seats.
impl<T: Copy + Default> Default for BySeat<T> {
    fn default() -> Self {
        Self::filled(T::default(), 2)
    }
}

impl<T: Copy + Default> FromIterator<T> for BySeat<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut all = Self { values: [T::default(); MOST_SEATS], seats: 0 };
        for (place, value) in all.values.iter_mut().zip(values) {
            *place = value;
            all.seats += 1;
        }
        all
    }
}

impl<T: Copy + Default, const N: usize> From<[T; N]> for BySeat<T> {
    fn from(values: [T; N]) -> Self {
        values.into_iter().collect()
    }
}

impl<T> Deref for BySeat<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.values[..self.seats.into()]
    }
}

impl<T> DerefMut for BySeat<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.values[..self.seats.into()]
    }
}

impl<T: Serialize> Serialize for BySeat<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, T: Copy + Default + Deserialize<'de>> Deserialize<'de> for BySeat<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let values = Vec::deserialize(deserializer)?;
        match values.len() {
            2..=MOST_SEATS => Ok(values.into_iter().collect()),
            seats => Err(de::Error::invalid_length(seats, &"a value for each of 2 to 4 seats")),
        }
    }
}
