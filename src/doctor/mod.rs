//! `tavern doctor`: what would stop friends, and what to do about it.
//!
//! Each check asks the code that a server runs, so the two agree. None writes a file, and none
//! connects to another machine: a name is only given to the system's resolver.

mod address;
mod files;
mod games;
mod home;
mod keys;
mod ports;
mod probe;
mod report;
mod system;

use report::Finding;
pub use report::Report;

use crate::config::{Config, ConfigError};
use crate::store::{self, Condition, Serving};

/// `config` is what could be read of the settings, and `wrong_settings` what could not.
pub fn examine(mut config: Config, wrong_settings: &[ConfigError]) -> Report {
    config.local_address = crate::net::local_address();
    let (folder, mut report) = (&config.home, Report::default());
    let (serving, database) = (Serving::find(folder), store::inspect(folder));
    let is_new = matches!(database, Ok(Condition::NotMade));
    report.add("settings", home::settings(folder, wrong_settings));
    report.add("home", home::folder(folder));
    report.add("database", [home::database(&database)]);
    report.add("disk", [system::disk(folder, database.as_ref().ok())]);
    report.add("descriptors", [system::descriptors(&config.limits)]);
    report.add("host keys", keys::host_keys(folder, is_new));
    report.add("members", keys::members(&config));
    games::add_to(&mut report, &config);
    for port in ports::all(&config, serving.as_ref()) {
        report.add(port.setting(), port.check(&config));
    }
    report.add("public_address", [address::public_address(&config)]);
    report.add("public_url", address::public_url(&config));
    report.add("outside", [outside(&config)]);
    report
}

fn outside(config: &Config) -> Finding {
    let link = config.url("").map(|link| format!(" and open {link}")).unwrap_or_default();
    Finding::unknown(format!(
        "Whether a router, a firewall or a tunnel lets anyone through cannot be seen from here. \
         Ask a friend, or use a phone on mobile data, to try `{} help`{link}",
        config.ssh_line(Some("guest")),
    ))
}
