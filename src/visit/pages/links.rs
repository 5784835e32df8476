//! A pass and a personal invitation, in words.

use serde_json::json;

use super::Page;
use crate::lobby::{Link, Pass};

pub fn pass(name: &str, Pass { secret, link }: &Pass) -> Page {
    let advice = "Keep it to yourself. It is shown only now, and any earlier pass is void. Used \
                  with an SSH key, it links that key for good.";
    Page::new("Your pass", json!({ "pass": secret, "ssh": link.ssh, "url": link.url }))
        .section("", [format!("This brings you back as {name}, with your coins and games:")])
        .section("", link.lines())
        .section("", [advice.to_owned()])
}

pub fn invitation(name: &str, link: &Link) -> Page {
    Page::new(format!("An invitation for {name}"), json!({ "ssh": link.ssh, "url": link.url }))
        .section("", [format!("A seat is kept. Send this to {name} alone; it works once:")])
        .section("", link.lines())
}
