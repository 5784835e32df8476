//! A playing card as an SVG, drawn for the shape of the cells that it covers.

use ratatui::style::Color;

use crate::games::cambio::card::Card;
use crate::term::to_rgb;

/// A card's outline, in units of which a cell is 10 wide and 20 high.
#[derive(Clone, Copy)]
pub struct Outline {
    pub width: f32,
    pub height: f32,
    /// Left clear beneath the card.
    pub gap: f32,
}

/// The colours of a card: its ground, its fine lines, and what must be read.
#[derive(Clone, Copy)]
pub struct Inks {
    pub ground: Color,
    pub pattern: Color,
    pub text: Color,
}

/// The back. It is not given the card, so it can tell nothing of it.
pub fn back(outline: Outline, inks: Inks, position: Option<usize>) -> String {
    let Outline { width, height, .. } = outline;
    let (ground, pattern) = (hex(inks.ground), hex(inks.pattern));
    let (short, across, down) = (width.min(height), width / 2.0, height / 2.0);
    let (inset, line, radius) = (0.09 * short, 0.025 * short, 0.3 * short);
    let (inner_width, inner_height) = (width - 2.0 * inset, height - 2.0 * inset);
    let (wide, tall) = (across - inset, down - inset);
    let mut marks = format!(
        r#"<g fill="none" stroke="{pattern}" stroke-width="{line:.1}"><rect x="{inset:.1}" y="{inset:.1}" width="{inner_width:.1}" height="{inner_height:.1}" rx="{line:.1}"/><path d="M{across} {inset:.1}l{wide:.1} {tall:.1} -{wide:.1} {tall:.1} -{wide:.1} -{tall:.1}z"/></g>"#
    );
    marks += &match position {
        Some(position) => {
            let (digits, size) = (position.to_string(), 0.38 * short);
            let corner = (across - width_of(&digits, size) / 2.0, down - size / 2.0);
            let disc =
                format!(r#"<circle cx="{across}" cy="{down}" r="{radius:.1}" fill="{ground}"/>"#);
            disc + &write(&digits, corner, size, inks.text)
        }
        None => shape(STAR, (across, down), 0.4 * short, &pattern),
    };
    card(outline, inks, &marks)
}

/// The front: its index and suit on top, and beneath them a large suit or a figure.
pub fn front(outline: Outline, inks: Inks, position: Option<usize>, face: Card) -> String {
    let Outline { width, height, .. } = outline;
    let (margin, ink) = (0.11 * width, hex(inks.text));
    let (index, suit) = face.corner();
    let suit = match suit {
        '♠' => SPADE,
        '♣' => CLUB,
        '♥' => HEART,
        '♦' => DIAMOND,
        _ => STAR,
    };
    let (index, size) = (if face == Card::JOKER { "" } else { index }, 0.3 * width);
    let mut marks = write(index, (margin, margin), size, inks.text);
    marks += &shape(suit, (0.76 * width, margin + size / 2.0), size, &ink);

    let room = (height - size - 2.5 * margin).min(0.66 * width);
    let middle = (width / 2.0, (height + size + margin) / 2.0);
    let figure = match face.rank() {
        11 => JACK,
        12 => QUEEN,
        13 => KING,
        14 => JOKER,
        _ => suit,
    };
    if room >= size {
        marks += &shape(figure, middle, room, &ink);
    }
    if let Some(position) = position.filter(|_| room >= size) {
        let small = 0.15 * width;
        marks += &write(
            &position.to_string(),
            (0.07 * width, height - 1.5 * small),
            small,
            inks.pattern,
        );
    }
    card(outline, inks, &marks)
}

fn card(Outline { width, height, gap }: Outline, inks: Inks, marks: &str) -> String {
    let (all, radius, ground) = (height + gap, 0.08 * width, hex(inks.ground));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {all}"><rect width="{width}" height="{height}" rx="{radius:.1}" fill="{ground}"/>{marks}</svg>"#
    )
}

// Shapes 20 across, around the origin. What has no colour of its own takes that of the suit.
const SPADE: &str =
    r#"<path d="M0-10C4-5 9-2 9 2.5 9 7 3 8 1 4l2 6h-6l2-6C-3 8-9 7-9 2.5-9-2-4-5 0-10z"/>"#;
const CLUB: &str = r#"<circle cy="-5" r="4.6"/><circle cx="-5" cy="2" r="4.6"/><circle cx="5" cy="2" r="4.6"/><path d="M0-4l3 14h-6z"/>"#;
const HEART: &str =
    r#"<path d="M0 10C-4 4-9.5 1-9.5-4-9.5-10-2-11 0-5 2-11 9.5-10 9.5-4 9.5 1 4 4 0 10z"/>"#;
const DIAMOND: &str = r#"<path d="M0-10 8 0 0 10-8 0z"/>"#;
const STAR: &str = r#"<path d="M0-10 2.5-2.5 10 0 2.5 2.5 0 10-2.5 2.5-10 0-2.5-2.500z"/>"#;
const JACK: &str = r##"<path d="M-8 10q0-5 8-5t8 5z"/><circle cy="1" r="5" fill="#ffaf87"/><path d="M1-5q2-6 8-5-1 5-8 5z" fill="#d7af00"/><path d="M-7-1q0-6 7-6t6 5z"/><path d="M-2.5 0h1.500v1.500h-1.500zM1 0h1.500v1.500H1z" fill="#121212"/>"##;
const QUEEN: &str = r##"<path d="M-8 10q3-6 2-11 0-4 6-4t6 4q-1 5 2 11z"/><ellipse cy="1.5" rx="4" ry="5" fill="#ffaf87"/><path d="M-5-3l-1-5 3.5 2L0-10l2.5 4L6-8 5-3z" fill="#d7af00"/><path d="M-2.5 0h1.500v1.500h-1.500zM1 0h1.500v1.500H1zM-1 3.500h2v1h-2z" fill="#121212"/>"##;
const KING: &str = r##"<path d="M-10 10q0-6 10-6t10 6z"/><path d="M-5-4H5v7H-5z" fill="#ffaf87"/><path d="M-5 2H5v3L0 10-5 5z" fill="#9e9e9e"/><path d="M-6-3l-1-7 3.5 3L0-10l3.5 3L7-10 6-3z" fill="#d7af00"/><path d="M-3-1.500h1.500V0H-3zM1.5-1.500H3V0H1.500zM-1.5 3h3v1h-3z" fill="#121212"/>"##;
const JOKER: &str = r##"<circle cy="4" r="5.5" fill="#ffaf87"/><path d="M-6 2q0-5-3-4 3-6 6-2l3-5 3 5q3-4 6 2-3-1-3 4z" fill="#8700af"/><path d="M-9-1h0M0-8.500h0M9-1h0" stroke="#d7af00" stroke-width="3" stroke-linecap="round"/><path d="M-3 3h1.500v1.500H-3zM1.5 3H3v1.500H1.500zM-3 6h6q-3 4-6 0z" fill="#121212"/>"##;

fn shape(shape: &str, (x, y): (f32, f32), size: f32, ink: &str) -> String {
    let scale = size / 20.0;
    format!(r#"<g transform="translate({x:.1} {y:.1})scale({scale:.2})" fill="{ink}">{shape}</g>"#)
}

/// Letters are strokes, since pictures are drawn without fonts. Each is 6 wide and 10 high.
fn strokes(letter: char) -> &'static str {
    match letter {
        '0' => "M0 3a3 3 0 0 1 6 0v4a3 3 0 0 1-6 0z",
        '1' => "M1.5 2 4 0v10",
        '2' => "M0 2.500C.5-1 6-1 6 2.5 6 5 2 7 0 10h6",
        '3' => "M.5 0h5L2.5 4C7.5 4 7 10 3 10Q1 10 0 8.5",
        '4' => "M4.5 10V0L0 7h6.5",
        '5' => "M5.5 0H1L.5 4.500C7 2 8 10 3 10Q1 10 0 8.5",
        '6' => "M4.5 0Q0 2 0 7a3 3 0 1 0 0-.1",
        '7' => "M0 0h6L2 10",
        '8' => "M3 4.500a2.25 2.25 0 1 1 .01 0a2.75 2.75 0 1 1-.02 0",
        '9' => "M1.5 10Q6 8 6 3a3 3 0 1 0 0 .1",
        'A' => "M-.5 10 3 0l3.5 10M1 7h4",
        'J' => "M5.5 0v7.200a2.75 2.75 0 0 1-5.5 0",
        'Q' => "M-.5 3.500a3.5 3.5 0 0 1 7 0v3a3.5 3.5 0 0 1-7 0zM3.5 7l4 3.5",
        'K' => "M0 0v10M6 0 0 6.500M2.5 4.2 6.5 10",
        _ => "",
    }
}

/// From one letter to the next, in tenths of their height.
const ADVANCE: f32 = 7.5;

fn width_of(text: &str, size: f32) -> f32 {
    (ADVANCE * (text.len() - 1) as f32 + 6.0) * size / 10.0
}

/// `text`, `size` high, from its top left corner.
fn write(text: &str, (x, y): (f32, f32), size: f32, ink: Color) -> String {
    let letters = text.chars().enumerate().map(|(index, letter)| {
        format!(
            r#"<path transform="translate({})" d="{}"/>"#,
            ADVANCE * index as f32,
            strokes(letter)
        )
    });
    format!(
        r#"<g transform="translate({x:.1} {y:.1})scale({:.2})" fill="none" stroke="{}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round">{}</g>"#,
        size / 10.0,
        hex(ink),
        String::from_iter(letters)
    )
}

fn hex(colour: Color) -> String {
    let [red, green, blue] = to_rgb(colour);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
