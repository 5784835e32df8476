//! One folder a game. Only the catalog names them.
