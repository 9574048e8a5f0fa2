//! What the page is told of a chart: a picture of its tiles, and the links to draw beneath that.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;

use super::data::Area;
use crate::Result;
use crate::formula::{Formula, Lit};
use crate::reduce::labels::chart::Chart;
use crate::render::svg::{LAYERS, Tiling};

#[derive(Serialize)]
pub struct ChartData {
    name: String,
    /// A data URL. As an image it can run no script, whatever the variables are named.
    tiles: String,
    size: [f64; 2],
    layers: [(&'static str, f64); 3],
    sources: Vec<usize>,
    links: Vec<Link>,
    /// The stones at which the page opens.
    detail: Area,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Link {
    from: usize,
    to: usize,
    /// A literal, or 0.
    when: i32,
    is_relayed: bool,
    courses: [String; 3],
}

impl ChartData {
    pub fn new(chart: &Chart, formula: &Formula) -> Result<Self> {
        let tiling = Tiling::new(chart, formula, None);
        let picture = BASE64_STANDARD.encode(tiling.tiles_alone()?);
        let links = chart.links.iter().map(|&link| Link {
            from: link.from,
            to: link.to,
            when: link.when.map_or(0, Lit::to_dimacs),
            is_relayed: link.is_relayed,
            courses: tiling.courses(link),
        });
        Ok(Self {
            name: chart.term.name.to_string(),
            tiles: format!("data:image/svg+xml;base64,{picture}"),
            size: tiling.pixels(),
            layers: LAYERS,
            sources: (0..chart.tiles.len())
                .filter(|&it| chart.tiles[it].source.is_some())
                .collect(),
            links: links.collect(),
            detail: chart.detail.area.into(),
        })
    }
}
