//! Opening a table, and finding one by its code.

use super::{Guesses, Presence, secrets};
use crate::engine::Illegal;
use crate::erased::GameEntry;
use crate::store::{Chair, Setup};
use crate::table::{TableHandle, Visitor, Wants};

impl Presence {
    /// Opens a table with `visitor` in its first seat. One without a host deals at once.
    pub async fn open_table(
        &self,
        visitor: Visitor,
        entry: &'static GameEntry,
        mut setup: Setup,
    ) -> Result<TableHandle, Illegal> {
        let (tables, wants) =
            (&self.lobby.tables, setup.host.map_or(Wants::Start, |_| Wants::Seat));
        self.check_room_for_a_table(&visitor, None).await?;
        tables.options(entry, &setup.settings).await?;
        if wants == Wants::Start {
            let (id, name) = (visitor.traveler, visitor.name.clone());
            setup.chairs.insert(0, Chair::Person { id, name, got_up: false });
        }
        let code = loop {
            let code = secrets::new_code();
            if tables.store.is_new_code(code.clone()).await? && !tables.is_awake(&code) {
                break code;
            }
        };
        let place = tables.approach(&code, Some(setup), visitor, wants).await?;
        place.ok_or_else(|| Illegal::new("A fault in the tavern kept that table from opening."))
    }

    pub async fn find_table(
        &self,
        visitor: Visitor,
        code: &str,
        wants: Wants,
        guesses: &mut Guesses,
    ) -> Result<TableHandle, Illegal> {
        let code = code.to_lowercase().replace(' ', "-");
        guesses.may_guess().and(self.lobby.may_guess(self.address))?;
        if wants != Wants::Watch {
            self.check_room_for_a_table(&visitor, Some(&code)).await?;
        }
        let place = match secrets::looks_like_code(&code) {
            true => self.lobby.tables.approach(&code, None, visitor, wants).await?,
            false => None,
        };
        place.ok_or_else(|| {
            guesses.note_wrong();
            self.lobby.note_wrong_guess(self.address);
            Illegal::new("No table has that code. One is three words, such as amber-fox-lantern.")
        })
    }

    async fn check_room_for_a_table(
        &self,
        visitor: &Visitor,
        code: Option<&str>,
    ) -> Result<(), Illegal> {
        let most = self.lobby.config().limits.tables_per_traveler.count();
        let places = self.lobby.store().kept_seats(visitor.traveler).await?;
        if places.len() < most || places.iter().any(|place| Some(place.code.as_str()) == code) {
            return Ok(());
        }
        Err(Illegal(format!(
            "You have a seat at {most} tables, which is the most. Finish a game first: join {}",
            places[0].code
        )))
    }
}
