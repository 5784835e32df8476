//! Looking into a traveler's corner, and buying a keepsake for one's own.

use super::journey::{Done, Journey};
use crate::engine::{Refusal, count_of};
use crate::store::Purchase;
use crate::visit::keepsakes::Keepsake;
use crate::visit::news::News;
use crate::visit::pages::{self, Corner};

/// With no name, the visitor's own.
pub async fn show(journey: &mut Journey, name: Option<&str>) -> Done {
    let (id, name) = match name {
        Some(name) => journey.lobby.find_traveler(name).await?,
        None => (journey.me().id, journey.me().name.clone()),
    };
    let corner = Corner::of(&journey.lobby, id, &name).await?;
    journey.tell(News::Corner(Box::new(corner)))
}

pub async fn buy(journey: &mut Journey, keepsake: &'static Keepsake) -> Done {
    journey.check_not_playing()?;
    let Keepsake { word, title, price, .. } = *keepsake;
    let purchase = journey.lobby.store().buy(journey.me().id, word, price).await?;
    journey.account.recount().await?;
    match purchase {
        Purchase::Made if journey.on_screen => show(journey, None).await,
        Purchase::Made => journey.show(pages::receipt(keepsake, journey.me())),
        Purchase::AlreadyOwned => Err(Refusal::illegal("That stands in your corner already.")),
        Purchase::TooDear => Err(Refusal::illegal(format!(
            "{title} costs {price}, and you have {}. The night pays best.",
            count_of(journey.me().coins, "coin", "coins")
        ))),
    }
}
