//! A board that has a chart: the start of each section, the chart, and one of its tiles enlarged.

use std::io::Write;

use itertools::Itertools;

use super::board::Play;
use super::canvas::{Point, Type};
use super::chart::{LAYERS, Tiling};
use super::formula::argument;
use super::grid::{Grid, all_cells, define_stones};
use super::notes::{Columns, Note, Sign};
use super::scene::{Panel, Scene};
use super::{Plate, TEXT_WIDTH};
use crate::Result;
use crate::game::{Cell, Rect};
use crate::reduce::Reduction;
use crate::reduce::labels::Term;
use crate::reduce::labels::chart::Chart;
use crate::render::meaning::Meaning;
use crate::render::{Options, Purpose, words};

const SECTIONS: (&str, &str) = ("The board, from the left", "Each stretch shows how it begins.");
const CELL: f64 = 25.0;
const GAP: f64 = 16.0;
/// The room below a section for its name and width.
const CAPTION: f64 = 38.0;

pub(super) fn digest(
    reduction: &Reduction,
    meaning: &Meaning,
    chart: &Chart,
    options: &Options,
    out: &mut dyn Write,
) -> Result<()> {
    let (formula, labels, detail) = (reduction.formula(), &meaning.labels, &chart.detail);
    let mut subheading = words::measurements(reduction.size());
    let values = options.model.as_ref().map(|model| formula.complete(model));
    if let Some(values) = &values {
        formula.require_model(values)?;
        subheading += &format!(" · {}", words::values(formula, values));
    } else {
        subheading += " · drawn for all values at once";
    }

    let sections = labels.parts.iter().filter(|part| part.is_section).collect_vec();
    let pitch = (TEXT_WIDTH / sections.len() as f64).floor();
    let start = |Rect { min, max }| {
        let last = max.x.min(min.x + ((pitch / CELL) as u32).saturating_sub(2));
        Panel::new(Grid::new(Rect::spanning(min, Cell::new(last, max.y)), CELL), [].into_iter())
    };
    let starts = sections.iter().map(|section| start(section.area)).collect_vec();
    let tiling = Tiling::new(chart, formula, values.as_ref());
    let enlarged = Panel::new(Grid::new(detail.area, CELL), detail.tags.iter());

    let panels = starts.iter().chain([&enlarged]);
    let is_shown = |cell| panels.clone().any(|panel| panel.grid.view.contains(cell));
    let scene = Scene {
        meaning,
        view: all_cells(reduction.size()),
        stones: reduction.stones()?.filter(|stone| is_shown(stone.cell)).collect(),
        signals: Vec::new(),
        showcase: labels.showcase.as_ref().map(|&(attempt, _)| attempt),
        play: Play::new(options),
    };

    // The three blocks lie one below the other, each under its title.
    let row = starts.iter().map(|panel| panel.size.y).fold(0.0, f64::max);
    let blocks: [(&Term, f64); 3] = [
        (&SECTIONS.into(), row + CAPTION),
        (&chart.term, tiling.size.y),
        (&detail.term, enlarged.size.y),
    ];
    let mut bottom = -GAP;
    let blocks = blocks.map(|(term, height)| {
        let title = (options.purpose == Purpose::Figure).then(|| Note::of(term));
        let title = Columns::stacked(title.into_iter().collect(), TEXT_WIDTH);
        let (top, body) = (bottom + GAP, bottom + GAP + title.height + GAP / 2.0);
        bottom = (body + height).ceil();
        (title, top, body)
    });

    let size = Point::new(TEXT_WIDTH.max(tiling.size.x).max(enlarged.size.x), bottom);
    let mut notes = notes(meaning, chart);
    notes.extend(words::extras(formula).map(|text| Note::new(Sign::None, "", text)));
    let plate = Plate { heading: words::formula(formula), subheading, size, notes };
    plate.write(options, out, |canvas, origin| {
        define_stones(canvas, scene.stones.iter().map(|it| it.color).unique(), CELL)?;
        blocks.iter().try_for_each(|(title, top, _)| title.draw(canvas, origin.plus(0.0, *top)))?;
        let [first, second, third] = blocks.each_ref().map(|block| origin.plus(0.0, block.2));
        for (index, (section, panel)) in sections.iter().zip(&starts).enumerate() {
            let corner = first.plus(index as f64 * pitch, 0.0);
            let columns = u64::from(section.area.max.x - section.area.min.x) + 1;
            scene.draw(canvas, panel, corner)?;
            canvas.text("…", corner.plus(panel.size.x + 5.0, row / 2.0 - 4.0), Type::STRONG)?;
            canvas.text(&section.term.name, corner.plus(0.0, row + 12.0), Type::STRONG)?;
            canvas.text(
                &words::counted(columns, "column"),
                corner.plus(0.0, row + 29.0),
                Type::SMALL,
            )?;
        }
        tiling.draw(canvas, second)?;
        scene.draw(canvas, &enlarged, third)
    })
}

fn notes(meaning: &Meaning, chart: &Chart) -> Vec<Note> {
    let faces =
        chart.legend.iter().map(|(face, term)| Note::of(term).signed(Sign::Face(face.clone())));
    let links = chart.link_terms.iter().zip(LAYERS);
    let links = links.map(|(term, (color, width))| Note::of(term).signed(Sign::Line(color, width)));
    let showcase = meaning.labels.showcase.iter().map(|(_, term)| Note::of(term).signed(Sign::Box));
    argument(&meaning.labels).chain(showcase).chain(faces).chain(links).collect()
}
