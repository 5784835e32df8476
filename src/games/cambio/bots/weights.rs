//! What things are worth to the heuristics, in points. Each figure beat nearby values in the arena.

pub struct Weights {
    /// Being rid of an own card that one has not seen, beyond its expected points.
    pub unseen: f32,
    pub peek_own: f32,
    pub peek_other: f32,
    pub peek_any: f32,
    /// What a switch must gain to be worth making.
    pub switch: f32,
    /// Taking a card that one has seen, and taking one that its holder has seen.
    pub take_seen: f32,
    pub take_theirs: f32,
    /// Each point that a pair would let one stick.
    pub pair: f32,
    /// The lead that a call needs is `call`, plus these for each point of: the lead's standard
    /// deviation, the gain from the drawn card, and one's own total.
    pub call: f32,
    pub call_deviation: f32,
    pub call_gain: f32,
    pub call_held: f32,
}

pub const BASIC: Weights = Weights {
    unseen: 0.5,
    peek_own: 0.8,
    peek_other: 0.8,
    peek_any: 2.0,
    switch: 1.0,
    take_seen: 0.0,
    take_theirs: 0.8,
    pair: 0.0,
    call: -2.0,
    call_deviation: 0.16,
    call_gain: 1.8,
    call_held: 0.0,
};

/// Only a card that is known can be stuck, so knowledge is worth far more.
pub const FULL: Weights = Weights {
    unseen: 5.4,
    peek_own: 6.0,
    peek_other: 0.0,
    peek_any: 3.6,
    switch: 2.3,
    take_seen: 5.2,
    take_theirs: 3.4,
    pair: 3.0,
    call: 2.7,
    call_deviation: -0.36,
    call_gain: 1.0,
    call_held: 0.17,
};
