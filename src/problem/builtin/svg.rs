//! What the built-in problems' drawings have in common.

/// Wraps shapes whose top left corner is at (`left`, `top`). Colours come from the page's classes.
pub fn svg(left: i64, top: i64, width: i64, height: i64, shapes: &str) -> String {
    // A small picture is enlarged; the page shrinks one that does not fit.
    let percent = (48_000 / width.max(height)).clamp(100, 220);
    let (shown_width, shown_height) = (width * percent / 100, height * percent / 100);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"drawing\" viewBox=\"{left} {top} {width} {height}\" \
         width=\"{shown_width}\" height=\"{shown_height}\" aria-hidden=\"true\">{shapes}</svg>"
    )
}

/// Text centred on a point.
pub fn label(x: i64, y: i64, class: &str, text: impl std::fmt::Display) -> String {
    format!(r#"<text x="{x}" y="{y}" class="{class}">{text}</text>"#)
}
