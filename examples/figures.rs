//! Draws the SVG figures of the documentation.
//!
//! `cargo run --example figures` rewrites them in `docs/figures`. The test below fails when the
//! committed ones are out of date.

use std::fs;
use std::path::{Path, PathBuf};

use boxoff::Result;
use boxoff::formula::{Formula, Lit};
use boxoff::game::{Board, MoveReader};
use boxoff::reduce::paper::GadgetKind::{And, ColorChange, Fanout, Or, Turn, Variable};
use boxoff::reduce::{Construction, Filled, Reducer, Reduction};
use boxoff::render::{self, Band, MoveStyle, Options, Purpose, Subject};

const GAME: &str = "RBBG\nYYRB\nGBRR";
const SOLUTION: &str = "b1 c1\na2 b2\na1 c2\nc3 d3\nd2 b3\nd1 a3";

fn main() -> Result<()> {
    Ok(figures()?.into_iter().try_for_each(|(path, picture)| fs::write(path, picture))?)
}

/// Each figure's file and content.
fn figures() -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut figures = Vec::new();
    let mut draw =
        |name: &str, subject: Subject<'_>, adjust: &dyn Fn(&mut Options)| -> Result<()> {
            let (mut options, mut picture) = (Options::default(), Vec::new());
            adjust(&mut options);
            render::svg(subject, &options, &mut picture)?;
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/figures");
            figures.push((folder.join(format!("{name}.svg")), picture));
            Ok(())
        };

    for kind in [Variable, Fanout, Turn, ColorChange, Or, And] {
        draw(&format!("gadget-{kind}"), Subject::Gadget(kind), &|_| {})?;
    }
    draw("band-literal", Subject::Band(Band::Literal), &|_| {})?;
    draw("band-clause", Subject::Band(Band::Clause), &|_| {})?;
    draw("band-closing", Subject::Band(Band::Closing), &|_| {})?;

    let formula: Formula = include_str!("paper.cnf").parse()?;
    let model = || Some([1, 2].into_iter().filter_map(Lit::from_dimacs).collect());
    let paper = Construction::Paper.reduce(formula.clone());
    draw("paper-example", Subject::Formula(&paper), &|_| {})?;
    draw("paper-example-signals", Subject::Formula(&paper), &|options| {
        options.model = model();
        options.hide_barriers = true;
    })?;
    let five_colors = Construction::Queue.with_colors(5)?;
    let queue = Reduction::new(&five_colors, formula.clone())?;
    draw("handout", Subject::Formula(&queue), &|options| options.purpose = Purpose::Handout)?;
    draw("answers", Subject::Formula(&queue), &|options| {
        options.purpose = Purpose::Answers;
        options.model = model();
    })?;
    let named: Formula = "(x ∨ y)(x ∨ ¬y)(¬x ∨ y)".parse()?;
    for (name, reducer) in [
        ("queue-five-colors", &five_colors as &dyn Reducer),
        ("queue-two-colors", &Construction::Queue),
        ("queue-covered", &Filled(five_colors)),
    ] {
        draw(name, Subject::Formula(&Reduction::new(reducer, named.clone())?), &|_| {})?;
    }
    let dealt = Construction::Dealt.reduce(named);
    draw("dealt", Subject::Formula(&dealt), &|options| options.model = model())?;
    let compact = Construction::Compact.reduce(formula);
    draw("compact-example", Subject::Formula(&compact), &|_| {})?;
    draw("compact-example-whole", Subject::Formula(&compact), &|options| options.whole = true)?;
    draw("compact-example-signals", Subject::Formula(&compact), &|options| {
        options.model = model()
    })?;

    let game: Board = GAME.parse()?;
    let solution: Vec<_> = MoveReader::new(SOLUTION.as_bytes()).collect::<Result<_>>()?;
    game.check(solution.iter().copied())?;
    draw("deal", Subject::Board(&game), &|options| {
        options.title = Some("Take two stones of one color whose box holds no other stone".into());
        options.moves = solution.clone();
        options.style = MoveStyle::Frames;
    })?;
    Ok(figures)
}

#[test]
fn the_committed_figures_are_current() {
    for (path, picture) in figures().unwrap() {
        // A checkout may have changed the line ends.
        let committed = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        assert!(committed.as_bytes() == picture, "{path:?} is stale: cargo run --example figures");
    }
}
