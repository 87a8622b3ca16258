//! A picture of one case and of a best route through it.

use crate::foundation::message::Message;

pub struct Drawing {
    /// Made from numbers alone, so it is safe to put in a page. A `<g class="route">` in it has a
    /// child for each of `moves`, which the page shows one by one.
    pub svg: String,
    pub caption: Message,
    /// The start, then each move. Empty where no route is drawn.
    pub moves: Vec<Message>,
    /// The same picture for a terminal.
    pub text: String,
}

/// Wraps shapes whose top left corner is at (`left`, `top`). Colours come from the page's classes.
pub fn svg(left: i64, top: i64, width: i64, height: i64, shapes: &str) -> String {
    // A small picture is enlarged; the page shrinks one that does not fit.
    let percent = (48_000 / width.max(height)).clamp(100, 220);
    let (shown_width, shown_height) = (width * percent / 100, height * percent / 100);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="drawing" viewBox="{left} {top} {width} {height}" width="{shown_width}" height="{shown_height}" aria-hidden="true">{shapes}</svg>"#
    )
}

/// Text centred on a point.
pub fn label(x: i64, y: i64, class: &str, text: impl std::fmt::Display) -> String {
    format!(r#"<text x="{x}" y="{y}" class="{class}">{text}</text>"#)
}
