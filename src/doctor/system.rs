//! What the machine has to give: room on its disk, and descriptors.

use std::path::Path;

use indicatif::DecimalBytes;

use super::files::{free_space, nearest_existing};
use super::report::Finding;
use crate::config::Limits;
use crate::store::Condition;

/// What the database's log may grow to.
const LEAST_SPACE: u64 = 16 << 20;
/// Room for a language model, and for many evenings of games.
const AMPLE_SPACE: u64 = 256 << 20;
/// For the database, the ports and the runtime.
const OWN_DESCRIPTORS: u64 = 32;
/// With fewer, a party and a few port scanners fill the tavern.
const LEAST_CONNECTIONS: u64 = 256;

pub fn disk(home: &Path, database: Option<&Condition>) -> Finding {
    match free_space(nearest_existing(home)) {
        Some(free) => judge_space(free, database),
        None => Finding::unknown("This system does not say how much room the home's disk has."),
    }
}

fn judge_space(free: u64, database: Option<&Condition>) -> Finding {
    let (stored, for_upgrade) = match database {
        // An upgrade writes a copy, and may pass all of the database through its log.
        Some(&Condition::Sound { bytes, is_old }) => (bytes, if is_old { 2 * bytes } else { 0 }),
        _ => (0, 0),
    };
    let (left, needed) = (DecimalBytes(free), LEAST_SPACE + for_upgrade);
    let advice = "When the disk is full, no move can be made. Free some room.";
    if free < needed {
        Finding::fault(format!("{left} is free, and {} is needed. {advice}", DecimalBytes(needed)))
    } else if free < AMPLE_SPACE + stored {
        Finding::warning(format!("Only {left} is free. {advice}"))
    } else {
        Finding::fine(format!("{left} is free."))
    }
}

pub fn descriptors(limits: &Limits) -> Finding {
    if cfg!(not(unix)) {
        return Finding::fine("This system sets no limit on connections.");
    }
    // A server raises its own limit in the same way.
    let Ok(most) = rlimit::increase_nofile_limit(u64::MAX) else {
        return Finding::unknown("This system does not say how many files may be open.");
    };
    let connections = most.saturating_sub(OWN_DESCRIPTORS);
    let wanted = (limits.visits.count() + limits.handshakes.count()) as u64;
    let too_few = format!(
        "Only {most} files may be open, which leaves {connections} for the {wanted} connections \
         that the limits allow. Raise `ulimit -Hn`, or a service's LimitNOFILE, to {}.",
        wanted + OWN_DESCRIPTORS
    );
    match connections {
        _ if connections >= wanted => Finding::fine(format!(
            "{most} files may be open, which is enough. A service has a limit of its own."
        )),
        ..LEAST_CONNECTIONS => Finding::fault(too_few),
        _ => Finding::warning(too_few),
    }
}

#[cfg(test)]
mod tests {
    use super::super::report::Level;
    use super::*;

    #[test]
    fn the_disk_must_have_room_for_play_and_for_an_upgrade() {
        for (megabytes, is_old, level) in [
            (1, false, Level::Fault),
            (150, false, Level::Warning),
            (150, true, Level::Fault),
            (1000, true, Level::Fine),
        ] {
            let database = Condition::Sound { bytes: 100 << 20, is_old };
            assert_eq!(judge_space(megabytes << 20, Some(&database)).level, level, "{megabytes}");
        }
    }
}
