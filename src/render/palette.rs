//! How each of the 26 colors looks, in an SVG and on the page alike.
//!
//! Hue is never the only cue. There are nine shapes, and colors of one shape differ in lightness,
//! so any two stones can be told apart in gray. A large stone also shows its letter.

use serde::Serialize;

use crate::game::Color;
use crate::reduce::labels::Tint;
use crate::reduce::labels::chart::Paint;

/// Text and strong lines.
pub(super) const INK: &str = "#1d2430";
/// Text that should not draw the eye.
pub(super) const MUTED: &str = "#596273";
/// Grids and borders.
pub(super) const FAINT: &str = "#dde1e8";
/// A wire that carries no signal.
pub(super) const WIRE: &str = "#8d96a6";
/// A move that the assignment plays.
pub(super) const SIGNAL: &str = "#f2a900";

/// The color of a background.
pub(super) fn tint(tint: Tint) -> &'static str {
    match tint {
        Tint::Clause => "#f0ebf8",
        Tint::Literal => "#dfedf9",
        Tint::Plain => "#eceef1",
    }
}

/// The color of a background's edge.
pub(super) fn tint_edge(tint: Tint) -> &'static str {
    match tint {
        Tint::Clause => "#bba8dd",
        Tint::Literal => "#9cc3e4",
        Tint::Plain => "#b9bfca",
    }
}

// Outlines as SVG paths about the origin, in a cell that is 20 units wide.
const DISC: &str = "M-8.4 0a8.4 8.4 0 1 0 16.8 0a8.4 8.4 0 1 0-16.8 0z";
const SQUARE: &str = "M-7.4-7.4H7.4V7.4H-7.4z";
const DIAMOND: &str = "M0-9.4L9.4 0 0 9.4-9.4 0z";
const HEXAGON: &str = "M-9 0L-4.5-7.9H4.5L9 0 4.5 7.9H-4.5z";
const HOUSE: &str = "M0-9L8-2V7.8H-8V-2z";
const FUNNEL: &str = "M-9-7.4H9L3.4 8H-3.4z";
const CROSS: &str = "M-4.4-8.8H4.4V-4.4H8.8V4.4H4.4V8.8H-4.4V4.4H-8.8V-4.4H-4.4z";
const SPOOL: &str = "M-8.4-7.8H8.4L5 0 8.4 7.8H-8.4L-5 0z";
const LEAF: &str = "M-8-8H0a8 8 0 0 1 8 8V8H0a8 8 0 0 1-8-8z";

/// The outline and fill of each letter. The first six colors of a deal, `RBGYPO`, have six shapes
/// and the hues that Okabe and Ito chose for color-blind readers.
const STONES: [(&str, u32); Color::COUNT] = [
    (CROSS, 0x8fd3f4),   // A
    (SQUARE, 0x0072b2),  // B
    (SPOOL, 0x7fe5e0),   // C
    (LEAF, 0x5b3a1a),    // D
    (HEXAGON, 0x14532d), // E
    (DIAMOND, 0xffc2e2), // F
    (DIAMOND, 0x009e73), // G
    (HOUSE, 0xe3f2c1),   // H
    (FUNNEL, 0x332288),  // I
    (CROSS, 0x2e8b6f),   // J
    (DISC, 0x22262e),    // K
    (LEAF, 0xbfe84f),    // L
    (SPOOL, 0xc0399f),   // M
    (CROSS, 0x14285a),   // N
    (FUNNEL, 0xe69f00),  // O
    (HOUSE, 0xcc79a7),   // P
    (SQUARE, 0xf6e3c5),  // Q
    (DISC, 0xd9480f),    // R
    (SQUARE, 0x9aa3ad),  // S
    (LEAF, 0x1b98a6),    // T
    (HOUSE, 0x6b1d2f),   // U
    (HEXAGON, 0x9570e0), // V
    (DISC, 0xffffff),    // W
    (SPOOL, 0x33361a),   // X
    (HEXAGON, 0xf0e442), // Y
    (DIAMOND, 0x4a1466), // Z
];

/// The look of one color.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Look {
    /// An SVG path about the origin, in a cell that is 20 units wide.
    pub outline: &'static str,
    pub fill: String,
    pub edge: String,
    /// The color of a letter or number on the stone.
    pub ink: &'static str,
}

impl Look {
    pub fn of(color: Color) -> Self {
        let (outline, fill) = STONES[color.index()];
        let ink = if luminance(fill) > 0.27 { INK } else { "#fff" };
        Self { outline, fill: mixed(fill, 0, 0.0), edge: mixed(fill, 0, 0.5), ink }
    }

    /// A look that a pencil can cross out.
    pub fn pale(color: Color) -> Self {
        Self { fill: mixed(STONES[color.index()].1, 255, 0.72), ink: INK, ..Self::of(color) }
    }

    /// The look of a stone whose move does not matter. In gray it differs even from a yellow one.
    pub fn faded(color: Color) -> Self {
        Self { fill: mixed(STONES[color.index()].1, 255, 0.88), ink: MUTED, ..Self::subdued(color) }
    }

    /// The look of a face in a chart.
    pub fn painted(paint: Paint) -> Self {
        match paint {
            Paint::Dark(color) => Self::of(color),
            Paint::Medium(color) => Self::subdued(color),
            Paint::Pale(color) => Self { ink: INK, ..Self::faded(color) },
            Paint::Outline(color) => Self { fill: "#fff".into(), ink: INK, ..Self::of(color) },
        }
    }

    /// The look of a barrier or a guard, which stays in the background.
    pub fn subdued(color: Color) -> Self {
        let (outline, fill) = STONES[color.index()];
        let (fill, edge) = (mixed(fill, 255, 0.62), mixed((fill >> 1) & 0x7f7f7f, 255, 0.5));
        Self { outline, fill, edge, ink: INK }
    }
}

fn channels(rgb: u32) -> [f64; 3] {
    let [_, channels @ ..] = rgb.to_be_bytes();
    channels.map(f64::from)
}

/// `rgb` moved by `share` of the way to a gray level, as CSS.
fn mixed(rgb: u32, gray: u8, share: f64) -> String {
    let [r, g, b] = channels(rgb).map(|level| (level + (f64::from(gray) - level) * share) as u8);
    format!("#{r:02x}{g:02x}{b:02x}")
}

/// How light `rgb` prints in gray, from 0 to 1.
fn luminance(rgb: u32) -> f64 {
    let [r, g, b] = channels(rgb).map(|level| (level / 255.0).powf(2.2));
    0.2126 * r + 0.7152 * g + 0.0722 * b
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn any_two_colors_differ_in_shape_or_clearly_in_gray() {
        for (a, b) in STONES.iter().tuple_combinations().filter(|(a, b)| a.0 == b.0) {
            let contrast = (luminance(a.1) + 0.05) / (luminance(b.1) + 0.05);
            assert!(contrast.max(1.0 / contrast) > 1.9, "{:06x} and {:06x}", a.1, b.1);
        }
    }

    #[test]
    fn the_first_colors_of_a_deal_differ_in_shape() {
        let outline = |letter| Look::of(Color::from_letter(letter).unwrap()).outline;
        assert!("RBGYPO".chars().map(outline).all_unique());
    }
}
