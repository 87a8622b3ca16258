//! A picture of one case, and of a best route through it.

use crate::foundation::message::Message;

pub struct Drawing {
    pub picture: Picture,
    pub caption: Message,
    /// The start, then each move. Empty where no route is drawn.
    pub moves: Vec<Message>,
    /// The same picture for a terminal, if there is one.
    pub text: String,
}

pub enum Picture {
    /// SVG that we made from numbers alone, so it is safe to put in a page. A `<g class="route">` in it
    /// has a child for each of the drawing's moves, which the page shows one by one.
    Inline(String),
    /// A `data:` address. What a setter's program drew is only ever shown as an image, where no script runs.
    Image(String),
}
