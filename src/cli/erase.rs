//! `tavern erase`: a tavern with no door open does what it would for an admin.

use super::Failure;
use crate::config::Config;
use crate::lobby::{Lobby, erase_named};
use crate::store::{DatabaseFile, OpenError, Store};
use crate::term::text;

pub fn run(config: Config, name: &str) -> Result<String, Failure> {
    let name = text::clean(name);
    // Opening the store would make one where there is none.
    DatabaseFile::open(&config.home)?;
    let store = match Store::open(&config.home) {
        Err(OpenError::Taken(_)) => return Err(while_serving(&config, &name).into()),
        store => store?,
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let done = runtime.block_on(async {
        let lobby = Lobby::open(config, store).await?;
        let erased = erase_named(&lobby, &name).await;
        // Also for a name that is gone already: an open tavern does not rewrite a large file.
        let rewritten = lobby.store().drop_old_pages(i64::MAX).await;
        lobby.store().close().await;
        let erased = erased?;
        rewritten.map_err(|fault| {
            let cause = fault.cause();
            format!("{erased} But the database was not rewritten ({cause}). Run this again.")
        })?;
        Ok(erased + "\n")
    });
    // A bot that has begun to think at a slow table is not waited for.
    runtime.shutdown_background();
    done
}

fn while_serving(config: &Config, name: &str) -> String {
    let admins = config.home.join("keys").join("admins");
    format!(
        "The tavern is open, so nothing was erased. Stop it and run this again, or ask it with a \
         key that is in {}:\n  ssh localhost -p {} admin erase \"{name}\"",
        admins.display(),
        config.listen.port(),
    )
}
