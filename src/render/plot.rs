//! The plot of a survey: its shares against the number of colors.
//!
//! Each series has a dash pattern as well as a color, so the plot survives a gray printer.

use std::io::Write;

use itertools::Itertools;
use svg::Document;
use svg::node::element::{Circle, Group, Line, Polyline, Rectangle, Text, Title};

use crate::Result;
use crate::solve::{Share, Tally};

const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 420.0;
/// The edges of the plotting area.
const LEFT: f64 = 64.0;
const RIGHT: f64 = 616.0;
const TOP: f64 = 76.0;
const BOTTOM: f64 = 364.0;

struct Series {
    name: &'static str,
    color: &'static str,
    dashes: &'static str,
    share: fn(&Tally) -> Share,
}

const SERIES: [Series; 4] = [
    Series { name: "solvable", color: "#0072b2", dashes: "none", share: Tally::solvable },
    Series { name: "unsolvable", color: "#d55e00", dashes: "8 4", share: Tally::unsolvable },
    Series { name: "undecided", color: "#777777", dashes: "2 4", share: Tally::undecided },
    Series {
        name: "random play wins",
        color: "#009e73",
        dashes: "8 3 2 3",
        share: Tally::won_by_random_play,
    },
];

/// Draws surveys of one size as SVG: each share and its interval against the number of colors.
///
/// # Errors
/// If writing fails.
pub fn write_plot(tallies: &[Tally], mut out: impl Write) -> Result<()> {
    let tallies = tallies.iter().sorted_by_key(|tally| tally.deal().colors()).collect_vec();
    let colors = tallies.iter().map(|tally| tally.deal().colors());
    let (least, most) = colors.minmax().into_option().unwrap_or_default();
    let x = |colors: usize| {
        LEFT + (RIGHT - LEFT) * ((colors - least) as f64 + 0.5) / (most - least + 1) as f64
    };
    let sizes =
        tallies.iter().map(|tally| format!("{}x{}", tally.deal().width(), tally.deal().height()));
    let title =
        format!("BoxOff deals of {}, with 95% confidence intervals", sizes.unique().join(", "));
    let mut document = Document::new()
        .set("viewBox", (0, 0, WIDTH, HEIGHT))
        .set("width", WIDTH)
        .set("height", HEIGHT)
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .add(Title::new(&title))
        .add(Rectangle::new().set("width", WIDTH).set("height", HEIGHT).set("fill", "white"))
        .add(label(&title, WIDTH / 2.0, 26.0, "middle").set("font-size", 16))
        .add(label("colors", (LEFT + RIGHT) / 2.0, BOTTOM + 42.0, "middle"));
    for percent in (0..=100).step_by(25) {
        let level = y(f64::from(percent) / 100.0);
        document = document
            .add(line([LEFT, level], [RIGHT, level]).set("stroke", "#dddddd"))
            .add(label(&format!("{percent}%"), LEFT - 8.0, level + 4.0, "end"));
    }
    for colors in least..=most {
        document = document.add(label(&colors.to_string(), x(colors), BOTTOM + 20.0, "middle"));
    }
    for (place, series) in SERIES.iter().enumerate() {
        let points = tallies.iter().map(|tally| (x(tally.deal().colors()), (series.share)(tally)));
        document = document.add(series.draw(&points.collect_vec(), LEFT + 132.0 * place as f64));
    }
    Ok(writeln!(out, "{document}")?)
}

impl Series {
    /// The curve through `points`, their intervals, and the legend's entry at `legend_x`.
    fn draw(&self, points: &[(f64, Share)], legend_x: f64) -> Group {
        let path =
            points.iter().map(|(x, share)| format!("{x:.1},{:.1}", y(share.value))).join(" ");
        let curve = Polyline::new().set("points", path).set("fill", "none");
        let sample = line([legend_x, 52.0], [legend_x + 28.0, 52.0]);
        let dashed = Group::new().set("stroke-width", 2).set("stroke-dasharray", self.dashes);
        let mut group = Group::new()
            .set("stroke", self.color)
            .add(dashed.add(curve).add(sample))
            .add(label(self.name, legend_x + 34.0, 56.0, "start").set("stroke", "none"));
        for &(x, share) in points {
            let tip = Title::new(format!("{}: {:.1}%", self.name, 100.0 * share.value));
            let dot = Circle::new().set("cx", rounded(x)).set("cy", rounded(y(share.value)));
            group = group
                .add(line([x, y(share.low)], [x, y(share.high)]))
                .add(dot.set("r", 2.5).set("fill", self.color).add(tip));
        }
        group
    }
}

fn y(share: f64) -> f64 {
    BOTTOM - (BOTTOM - TOP) * share
}

fn rounded(coordinate: f64) -> f64 {
    (10.0 * coordinate).round() / 10.0
}

fn line(from: [f64; 2], to: [f64; 2]) -> Line {
    let ([x1, y1], [x2, y2]) = (from.map(rounded), to.map(rounded));
    Line::new().set("x1", x1).set("y1", y1).set("x2", x2).set("y2", y2)
}

fn label(text: &str, x: f64, y: f64, anchor: &str) -> Text {
    Text::new(text).set("x", rounded(x)).set("y", rounded(y)).set("text-anchor", anchor)
}
