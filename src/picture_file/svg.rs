//! An SVG as an editor saved it, made fit to send.

use std::ops::Range;

use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};

use crate::term::check_svg;

const NAMESPACE: &str = "http://www.w3.org/2000/svg";
/// Anything in another namespace is an editor's own, such as the path of the last export.
const DRAWN: [&str; 3] =
    [NAMESPACE, "http://www.w3.org/1999/xlink", "http://www.w3.org/XML/1998/namespace"];

/// Takes out comments, metadata and what editors note for themselves, and leaves the rest as it was
/// written. Refuses images and text, which the renderer would leave out without a word.
pub fn clean_svg(svg: &str) -> Result<String, String> {
    // Our renderer draws an SVG that does not name its namespace, but a browser does not.
    let svg = match svg.contains(NAMESPACE) {
        true => svg.to_owned(),
        false => svg.replacen("<svg", &format!("<svg xmlns=\"{NAMESPACE}\""), 1),
    };
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&svg, options).map_err(|why| why.to_string())?;
    let mut unwanted: Vec<Range<usize>> = Vec::new();
    for node in document.descendants() {
        if is_note(node) {
            unwanted.push(node.range());
        } else if node.has_tag_name((NAMESPACE, "image")) {
            return Err(
                "it has an <image>, and a picture can load no file or address. Export it as PNG"
                    .into(),
            );
        } else if has_letters(node) {
            return Err("it has <text>, and there are no fonts. Turn the letters into paths, or export it as PNG".into());
        }
        let foreign = node.attributes().filter(|attribute| is_foreign(attribute.namespace()));
        unwanted.extend(foreign.map(|attribute| attribute.range()));
    }
    unwanted.sort_by_key(|range| range.start);
    let (mut kept, mut from) = (String::new(), 0);
    for range in unwanted {
        // A range within one that has been left out starts before `from`.
        kept += svg.get(from..range.start).unwrap_or_default();
        from = from.max(range.end);
    }
    kept += &svg[from..];
    check_svg(&kept).map(|()| kept)
}

fn is_note(node: Node) -> bool {
    let name = node.tag_name();
    let is_about = ["metadata", "title", "desc"].contains(&name.name());
    node.is_comment() || node.is_pi() || is_about || is_foreign(name.namespace())
}

fn is_foreign(namespace: Option<&str>) -> bool {
    namespace.is_some_and(|namespace| !DRAWN.contains(&namespace))
}

/// A stray click with an editor's text tool leaves an element with none.
fn has_letters(node: Node) -> bool {
    let mut texts = node.descendants().filter_map(|inner| inner.text());
    node.has_tag_name((NAMESPACE, "text")) && texts.any(|text| !text.trim().is_empty())
}
