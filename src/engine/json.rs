//! Options, views and events outside their game: the same text is stored, sent and shown.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::Illegal;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Json(Arc<RawValue>);

impl Json {
    pub fn of(value: &impl Serialize) -> Self {
        // The conformance suite writes and reads every kind of value that a game has.
        Self(serde_json::value::to_raw_value(value).expect("a game's values serialise").into())
    }

    /// Fails only on what another release stored.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Illegal> {
        serde_json::from_str(self.0.get())
            .map_err(|fault| Illegal(format!("This part of the record cannot be read: {fault}.")))
    }
}

impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        self.0.get() == other.0.get()
    }
}
