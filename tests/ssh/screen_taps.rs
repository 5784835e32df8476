//! The tavern's own screens by the mouse alone, and their QR codes as a camera sees them.

use vt100::Color;

use crate::harness::*;

const PHONE: (u16, u16) = (44, 38);

fn in_the_room(tavern: &Tavern, size: (u16, u16)) -> Screen {
    let mut screen = tavern.screen_of(size, &Who::keyed("ann"), "");
    screen.with_mouse().click("Let me look around").see("Press T to say");
    screen
}

/// Reads a QR code off the cells. Where a cell has no colour of its own, it is as bright as `theme`.
fn scan(screen: &Screen, theme: u8) -> Option<String> {
    let cells = screen.terminal.screen();
    let brightness = |x: usize, y: usize| {
        let cell = cells.cell((y / 8).try_into().unwrap(), (x / 4).try_into().unwrap()).unwrap();
        match if cell.contents() == "▄" && y % 8 >= 4 { cell.fgcolor() } else { cell.bgcolor() } {
            Color::Idx(231) => 255,
            Color::Default => theme,
            _ => 0,
        }
    };
    let (rows, columns) = cells.size();
    let (width, height) = (4 * usize::from(columns.get()), 8 * usize::from(rows.get()));
    let mut image = rqrr::PreparedImage::prepare_from_greyscale(width, height, brightness);
    Some(image.detect_grids().first()?.decode().ok()?.1)
}

/// Waits for a QR code, and checks that it is the link that is written out, on either theme.
#[track_caller]
fn link_on(screen: &mut Screen) -> String {
    while scan(screen, 0).is_none() {
        assert!(screen.next_frame() > 0);
    }
    let link = scan(screen, 0).unwrap();
    assert_eq!(scan(screen, 255).as_ref(), Some(&link));
    assert!(screen.text().replace(['\n', ' '], "").contains(&link), "{link}");
    link
}

#[test]
fn a_game_is_set_up_played_given_up_and_reviewed_by_clicks_alone() {
    let tavern = Tavern::start();
    let mut screen = in_the_room(&tavern, PHONE);
    screen.click("2 Pig").click("1 ›").see("‹ 2 ›").click("‹ 2").see("‹ 1 ›");
    screen.click("Play the Miller").see("Your turn").click("Esc").click("Resign");
    screen.see("You lose the game");
    assert_eq!(tavern.count("SELECT count(ended) FROM games"), 0);
    screen.click("Resign").click("Review").see("Step 1").click("Esc").click("Leave");
    screen.click("Your corner").click("Help").click("more ↓").see("more ↑");
}

#[test]
fn a_list_that_does_not_fit_is_turned_by_a_click() {
    let tavern = Tavern::start();
    let mut screen = in_the_room(&tavern, (40, 20));
    screen.click("Your corner").click("↓ more").see("Go home").click("back to the top");
    screen.see("Your figures and deeds");
}

#[test]
fn a_table_shows_its_line_its_link_and_a_code_that_scans() {
    let tavern = Tavern::with("public_url = 'http://192.168.100.200:8222'");
    for size in [(80, 24), PHONE, (200, 60)] {
        let mut screen = tavern.screen_of(size, &Who::keyless("ann"), "");
        screen.see("Have you played").command("host pig").see("Enter start");
        let link = link_on(&mut screen);
        let code = link.strip_prefix("http://192.168.100.200:8222/").unwrap();
        screen.see(&format!("ssh {code}@"));
    }
}

#[test]
fn a_pass_comes_with_a_link_and_a_code_that_scans() {
    let tavern = Tavern::with("public_url = 'https://inn.test'");
    let mut screen = in_the_room(&tavern, (80, 24));
    let link = link_on(screen.command("pass").see("Keep it to yourself"));
    let pass = link.strip_prefix("https://inn.test/#").unwrap();
    assert_eq!(tavern.program(&Who::keyless(pass)).hello["name"], "ann");
}

#[test]
fn a_watcher_on_a_large_screen_has_the_moves_the_talk_and_the_code_beside_the_board() {
    let tavern = Tavern::with("public_url = 'https://inn.test'");
    let (code, [mut ann, _bob]) =
        crate::friends::gather(&tavern, "swindlestones", &["ann", "bob"].map(Who::keyed));
    ann.send("start").turn();
    let mut television = tavern.screen_of((200, 60), &Who::keyed("tv"), "");
    television.see("Have you played").command(&format!("watch {code}")).see("watching");
    ann.send("bid 1 gold").send("say good luck");
    television.see("Moves").see("ann bids 1 gold").see("ann good luck");
    assert_eq!(link_on(&mut television), format!("https://inn.test/{code}"));
}
