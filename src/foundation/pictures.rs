//! Pictures that travel inside a page, so that they are seen by exactly those who may see the page.

use base64::Engine;

use super::text;

const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// A `data:` address for an `<img>`, in which no script runs. `None` if the bytes are no picture.
pub fn data_address(bytes: &[u8]) -> Option<String> {
    let address = |media_type: &str, bytes: &[u8]| {
        format!("data:{media_type};base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))
    };
    if let Some(kind) = infer::get(bytes).filter(|kind| kind.matcher_type() == infer::MatcherType::Image) {
        return Some(address(kind.mime_type(), bytes));
    }
    let mut svg = text::decode(bytes).trim().to_owned();
    let attributes_at = svg.find("<svg")? + "<svg".len();
    // People leave the namespace out, and a browser then shows nothing.
    if !svg.contains(SVG_NAMESPACE) {
        svg.insert_str(attributes_at, &format!(" xmlns=\"{SVG_NAMESPACE}\""));
    }
    Some(address("image/svg+xml", svg.as_bytes()))
}
