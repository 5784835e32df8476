//! Tables on a paused clock.
