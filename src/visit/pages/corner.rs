//! What a traveler has to show, and what is still to be had.

use serde_json::json;

use super::page::{Item, Page};
use crate::engine::{Refusal, count_of, list, marked};
use crate::erased::GameEntry;
use crate::lobby::Lobby;
use crate::store::{Traveler, TravelerId};
use crate::visit::keepsakes::{KEEPSAKES, Keepsake};
use crate::visit::way_up::{Rival, WayUp};

/// A traveler's corner, which anybody in the tavern may see.
pub struct Corner {
    pub keepsakes: Vec<&'static Keepsake>,
    pub page: Page,
}

impl Corner {
    pub async fn of(lobby: &Lobby, id: TravelerId, name: &str) -> Result<Self, Refusal> {
        // A guest who has yet to sit down is not stored.
        let owner = lobby.store().traveler(id).await?.unwrap_or_default();
        let earned = lobby.store().figures(id).await?.deeds;
        let keepsakes = Vec::from_iter(KEEPSAKES.iter().filter(|it| it.belongs_to(&owner)));
        let (mut sections, mut deeds, mut beaten) = (Vec::new(), Vec::new(), Vec::new());
        for &game in &lobby.games {
            let mut rivals = WayUp::of(game, &owner.victories).0;
            rivals.retain(Rival::is_beaten);
            beaten.extend(rivals.iter().map(|it| json!({ "game": game.name, "bot": it.bot.name })));
            let names = list(rivals.iter().map(|rival| format!("the {}", rival.name())), "and");
            let mut items =
                Vec::from_iter((!rivals.is_empty()).then(|| Item::new("Beaten", names + ".")));
            for deed in &game.deeds {
                if earned.iter().any(|(of, id)| of == game.name && id == deed.id) {
                    deeds.push(json!({ "game": game.name, "deed": deed.id }));
                    items.push(Item::new(deed.title, format!("{}.", deed.about)));
                }
            }
            sections.push((game.title, items));
        }
        let words = Vec::from_iter(keepsakes.iter().map(|it| it.word));
        let data = json!({ "name": name, "keepsakes": words, "deeds": deeds, "beaten": beaten });
        let shelf = list(keepsakes.iter().map(|it| it.title.to_lowercase()), "and");
        let shelf = (!keepsakes.is_empty()).then(|| Item::new("On the shelf", shelf + "."));
        let page = Page::new(format!("The corner of {}", marked(name, owner.program)), data)
            .section("", shelf);
        let page = sections.into_iter().fold(page, |page, (game, items)| page.section(game, items));
        let page = page.or_else("A stool and a bare shelf. Keepsakes and deeds will stand here.");
        Ok(Self { keepsakes, page })
    }
}

pub fn keepsakes(me: &Traveler) -> Page {
    let data = KEEPSAKES
        .iter()
        .map(|it| json!({ "keepsake": it.word, "price": it.price, "owned": it.belongs_to(me) }));
    let items = KEEPSAKES.iter().map(|it| {
        let offer = match it.belongs_to(me) {
            true => "It is yours.".into(),
            false => format!("For {} coins: buy {}", it.price, it.word),
        };
        Item::new(it.title, format!("{} {offer}", it.about))
    });
    Page::new("Keepsakes", json!({ "coins": me.coins, "keepsakes": Vec::from_iter(data) }))
        .section("", [format!("You have {}.", count_of(me.coins, "coin", "coins"))])
        .section("", items)
}

/// `me` has just bought it.
pub fn receipt(keepsake: &Keepsake, me: &Traveler) -> Page {
    let left = count_of(me.coins, "coin", "coins");
    let text = format!("It stands in your corner now, and you have {left}.");
    Page::new(keepsake.title, json!({ "bought": keepsake.word, "coins": me.coins }))
        .section("", [text])
}

pub fn rivals(games: &[&'static GameEntry], me: &Traveler) -> Page {
    let mut page = Page::new("The way up", json!({}))
        .section("", ["A win counts if it is rated, and you took no hint.".to_owned()]);
    for &game in games {
        let way = WayUp::of(game, &me.victories);
        let rivals = way.0.iter().map(|it| {
            json!({ "bot": it.bot.name, "character": it.name(), "wins": it.wins, "needed": it.needed })
        });
        let next = way.next().map(|rival| rival.bot.name);
        page.data[game.name] = json!({ "rivals": Vec::from_iter(rivals), "next": next });
        let items =
            way.0.iter().map(|it| Item::new(format!("The {}", it.name()), it.progress() + "."));
        let command = next.map(|bot| vec![bot; game.usual_bots.len()].join(" "));
        let command = command.map(|bots| format!(" Type: play {} {bots}", game.name));
        let last = way.what_is_next() + &command.unwrap_or_default();
        page = page.section(game.title, items.chain([last.into()]));
    }
    page
}
