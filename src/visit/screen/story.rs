//! A first visit: the road, and then the invitation.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;

use super::actions::Action;
use super::chrome::padded;
use super::menu::{List, Row};
use crate::engine::Mood;
use crate::term::palette::{CREAM, PARCHMENT};
use crate::term::{Canvas, centred, text, widgets};
use crate::visit::story::Story;

const ROAD: &str = include_str!("../../../assets/scenes/road.svg");

pub fn rows(story: &Story) -> Vec<Row> {
    vec![
        Row::new("Never. Teach me.", "answer", Action::of("learn")),
        Row::new("I have. Deal me in.", "answer", Action::Do(format!("play {}", story.game.name))),
        Row::new("Let me look around first.", "answer", Action::Onward),
    ]
}

pub fn draw(
    canvas: &mut Canvas,
    body: Rect,
    story: &Story,
    on_the_road: bool,
    mut list: List,
) -> (String, String) {
    let words = &story.words;
    let height = |words: &str, width: u16| text::wrap(words, width).len() as u16;
    if on_the_road {
        let fits = |width: &u16| *width <= body.width && width * 7 / 40 + 6 <= body.height;
        let width = [160, 120, 80].into_iter().find(fits).unwrap_or(40);
        let measure = padded(body).width.min(68);
        let heights = [width * 7 / 40, height(&words.road, measure)];
        let stage = centred(body, body.width, heights[0] + heights[1] + 1);
        let [picture, below] = Layout::vertical(heights.map(Length)).spacing(1).areas(stage);
        canvas.picture(centred(picture, width, picture.height), ROAD);
        canvas.paragraph(centred(below, measure, below.height), &words.road, PARCHMENT);
        return ("The road".into(), String::new());
    }
    let side = if body.width < 72 {
        0
    } else if body.width < 110 || body.height < 28 {
        13
    } else {
        20
    };
    let stage = centred(padded(body), 2 * side + 54, body.height);
    let [portrait, beside] =
        Layout::horizontal([Length(2 * side), Fill(1)]).spacing(side.min(2)).areas(stage);
    if side > 0 {
        canvas.picture(centred(portrait, 2 * side, side), story.host.face(Mood::Calm));
    }
    // The question has a line of its own.
    let speech = format!("\"{}\n{}\"", words.invitation, words.question);
    let heights = [
        height(&words.door, beside.width),
        height(&speech, beside.width - 4) + 2,
        list.rows.len() as u16,
    ];
    let beside = centred(beside, beside.width, heights.iter().sum::<u16>() + 2);
    let [door, bubble, answers] = Layout::vertical(heights.map(Length)).spacing(1).areas(beside);
    canvas.paragraph(door, &words.door, PARCHMENT);
    let inside = widgets::panel(canvas, bubble, &format!("The {}", story.host.name), false);
    canvas.paragraph(inside, &speech, Style::new().fg(CREAM).italic());
    list.draw(canvas, answers);
    ("By the fire".into(), String::new())
}
