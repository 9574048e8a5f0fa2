//! `boxoff render`.

mod exercise;

use std::io;

use boxoff::Error;
use boxoff::game::{Color, MoveReader, NotASolution};
use boxoff::reduce::Reduction;
use boxoff::reduce::paper::GadgetKind;
use boxoff::render::{self, MoveStyle, Options, Purpose, Subject};
use clap::{ArgGroup, ValueEnum};

use super::args::Timeout;
use super::exit::{Exit, Failure, Outcome};
use super::gadgets::{self, NameOrFile};
use super::input::Input;
use super::output::{self, Output};
use super::source::Recipe;
use super::target::Target;
use super::{check, progress};

/// Draw a board, a formula or a gadget as an SVG, or as a page to play on
#[derive(clap::Args)]
#[command(group = ArgGroup::new("subject").required(true), after_help = "\
Examples:
  boxoff render board.txt -o game.html                    play it in a browser
  boxoff render board.txt --moves moves.txt -o game.svg   number the pairs
  boxoff render --formula formula.cnf -o circuit.html     set variables and watch
  boxoff render --formula formula.cnf --hide-barriers --model model.txt -o signals.svg
  boxoff render --formula formula.cnf --construction compact -o compact.svg
  boxoff render --formula formula.cnf --construction queue --colors 5 --bare -o figure.svg
  boxoff render board.txt --handout -o exercise.svg       and --answers for its answer
  boxoff render --gadget or --color red -o or.svg

An SVG shows at most 200,000 stones and 30,000 rows or columns. A page holds at most 5,000,000
stones, and a formula of 40,000 clauses and literals. --answers exits 4 if time runs out.")]
#[command(group = ArgGroup::new("exercise").conflicts_with_all(
    ["gadget", "after", "frames", "hide_barriers", "whole", "bare"]))]
#[command(mut_arg("timeout", |arg| arg.requires("answers")))]
pub struct Args {
    /// A board in the sparse, grid or JSON format
    #[arg(group = "subject", conflicts_with_all = FOR_FORMULAS, conflicts_with = "hide_barriers")]
    board: Option<Input>,
    /// Draw this formula's board, with its parts labeled
    #[arg(long, value_name = "CNF", group = "subject")]
    formula: Option<Input>,
    /// Draw a gadget file, or by name a gadget of the paper construction or a band of the compact one
    #[arg(long, value_name = "NAME|FILE", group = "subject", value_parser = NameOrFile,
          conflicts_with_all = FOR_FORMULAS, conflicts_with_all = ["moves", "after", "frames"])]
    gadget: Option<Input>,
    /// The file to write: .svg for a picture, .html for a page [default: an SVG on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<Target>,
    /// Number the pairs of these moves; a page gets a player for them
    #[arg(long, value_name = "MOVES")]
    moves: Option<Input>,
    /// Show the position after move N instead
    #[arg(long, value_name = "N", requires = "moves")]
    after: Option<usize>,
    /// Draw a small picture for each move instead (SVG of a board only)
    #[arg(long, requires = "moves", conflicts_with_all = ["after", "formula"])]
    frames: bool,
    /// Mark the deciding moves for this SAT solver's output; a page starts with its values
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    model: Option<Input>,
    /// Leave out the faint stones: walls, guards and filler
    #[arg(long, alias = "hide-guards")]
    hide_barriers: bool,
    /// Show the whole board in one piece: no half or tail left out, no long row broken into lines
    #[arg(long)]
    whole: bool,
    /// The color of the gadget's inputs [default: blue; a variable or sink is red]
    #[arg(long, value_enum, ignore_case = true, conflicts_with_all = ["board", "formula"])]
    color: Option<GadgetColor>,
    /// Draw no heading or legend, and crop: a figure for your own paper
    #[arg(long)]
    bare: bool,
    /// Make a one-page exercise: the rules and the board, with no hint of the answer
    #[arg(long, group = "exercise", conflicts_with_all = ["moves", "model", "timeout"])]
    handout: bool,
    /// Make the handout's answer sheet, from --moves or --model or else by solving the board
    #[arg(long, group = "exercise")]
    answers: bool,
    /// A heading in place of the usual one
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    recipe: Recipe,
    #[command(flatten)]
    timeout: Timeout,
}

const FOR_FORMULAS: [&str; 5] = ["construction", "colors", "fill", "model", "whole"];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum GadgetColor {
    Red,
    Blue,
}

impl Args {
    pub fn run(self) -> Outcome {
        let is_page = self.is_page()?;
        self.check_usage(is_page)?;
        let (board, reduction, gadget);
        let (subject, source) = match (&self.board, &self.formula, &self.gadget) {
            (Some(input), ..) => {
                board = input.board(self.recipe.limit)?;
                (Subject::Board(&board), Some(input))
            }
            (_, Some(input), _) => {
                reduction = self.recipe.flags.reduce(input)?;
                if let Some(refusal) = self.recipe.refusal(&reduction) {
                    return Err(input.blame(refusal + &self.offer(&reduction)));
                }
                self.recipe.flags.will_hold(input, &reduction);
                (Subject::Formula(&reduction), Some(input))
            }
            (.., Some(input)) => match NameOrFile::subject(input) {
                Some(subject) => (subject, None),
                None => {
                    gadget = gadgets::read(input)?;
                    (Subject::CustomGadget(&gadget), Some(input))
                }
            },
            _ => return Err(Failure::usage("nothing to draw")),
        };
        if self.handout || self.answers {
            let refusal = |error| self.blame(&error, subject, &[]).unwrap_or_else(|| error.into());
            exercise::admit(subject).map_err(refusal)?;
        }
        let (mut options, lines) = self.options(subject)?;
        let needs_answer = self.answers && self.moves.is_none() && self.model.is_none();
        if needs_answer && !exercise::find_answer(subject, self.timeout.start(), &mut options) {
            output::say(
                "no sheet: time ran out, and it is unknown whether the board can be cleared",
            );
            return Ok(Exit::Undecided);
        }
        if (is_page || self.gadget.is_some()) && options.title.is_none() {
            options.title = source.filter(|input| !input.is_stdin()).map(Input::stem);
        }

        let _clock = progress::spinner("drawing");
        let mut refusal = None;
        let written = Output { path: self.output.clone() }.write(|out| {
            let draw = if is_page { render::page } else { render::svg };
            draw(subject, &options, out)
                .inspect_err(|error| refusal = self.blame(error, subject, &lines))
        });
        refusal.map_or(written, Err)?;
        Ok(Exit::Success)
    }

    /// Whether the output's name asks for a page.
    fn is_page(&self) -> Result<bool, Failure> {
        let Some(path) = self.output.as_ref().filter(|path| !path.is_stdout()) else {
            return Ok(false);
        };
        match path.path().extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(false),
            Some("html" | "htm") => Ok(true),
            _ => Err(Failure::usage(format_args!(
                "{path} must end in .svg for a picture or .html for a page"
            ))),
        }
    }

    /// The conflicts that depend on an argument's value.
    fn check_usage(&self, is_page: bool) -> Result<(), Failure> {
        let fault = match self.gadget.as_ref().map(NameOrFile::subject) {
            None if is_page && (self.bare || self.handout || self.answers) => {
                "--bare, --handout and --answers need an .svg"
            }
            None if is_page && self.frames => "--frames needs an .svg; a page has a player instead",
            Some(_) if is_page => "--gadget needs an .svg",
            Some(None | Some(Subject::Band(_))) if self.color.is_some() => {
                "only a built-in gadget has a --color"
            }
            Some(Some(Subject::Gadget(GadgetKind::Variable | GadgetKind::Sink)))
                if self.color == Some(GadgetColor::Blue) =>
            {
                "this gadget is always red"
            }
            _ => return Ok(()),
        };
        Err(Failure::usage(fault))
    }

    /// The options, and the line of each of their moves.
    fn options(&self, subject: Subject<'_>) -> Result<(Options, Vec<u64>), Failure> {
        let mut options = Options::default();
        let mut lines = Vec::new();
        let (stones, formula) = match subject {
            Subject::Board(board) => (board.len() as u64, None),
            Subject::Formula(reduction) => (reduction.size().stones, Some(reduction.formula())),
            _ => (0, None),
        };
        if let Some(input) = &self.moves {
            let mut reader = MoveReader::new(input.open()?);
            // One move more than the board has pairs is surely illegal, so no more are read.
            while lines.len() as u64 <= stones / 2
                && let Some(attempt) = reader.next()
            {
                options.moves.push(attempt.map_err(|error| input.blame(error))?);
                lines.push(reader.line());
            }
            input.warn(&reader.warnings());
        }
        options.style = match self.after {
            Some(count) => MoveStyle::After(count),
            None if self.frames => MoveStyle::Frames,
            None => MoveStyle::Numbered,
        };
        let model = self.model.as_ref().zip(formula);
        options.model = model.map(|(input, formula)| input.model_of(formula)).transpose()?;
        options.purpose = match (self.bare, self.handout, self.answers) {
            (true, ..) => Purpose::Bare,
            (_, true, _) => Purpose::Handout,
            (.., true) => Purpose::Answers,
            _ => Purpose::Figure,
        };
        options.title = self.title.clone();
        options.hide_barriers = self.hide_barriers;
        options.whole = self.whole;
        options.gadget_color = self.color.map(|color| match color {
            GadgetColor::Red => Color::RED,
            GadgetColor::Blue => Color::BLUE,
        });
        Ok((options, lines))
    }

    /// The end of a refusal: flags under which the formula can be drawn.
    fn offer(&self, refused: &Reduction) -> String {
        if self.handout || self.answers {
            return exercise::offer(refused.formula(), self.recipe.flags.fill);
        }
        let mut options = Options::default();
        (options.hide_barriers, options.whole) = (self.hide_barriers, self.whole);
        let draw = if matches!(self.is_page(), Ok(true)) { render::page } else { render::svg };
        self.recipe.offer(refused, |it| draw(Subject::Formula(it), &options, io::sink()).is_ok())
    }

    /// A refusal with the name of the file at fault, if there is one.
    fn blame(&self, error: &Error, subject: Subject<'_>, lines: &[u64]) -> Option<Failure> {
        let is_exercise = self.handout || self.answers;
        Some(match error {
            Error::NotASolution(fault @ NotASolution::Illegal { number, .. }) => {
                let fault = check::explain(*fault, self.moves.as_ref()?, lines[number - 1]);
                match self.formula.as_ref().and(self.recipe.wrong_board()) {
                    Some(hint) => Failure::new(format_args!("{fault}\n{hint}")),
                    None => Failure::new(fault),
                }
            }
            Error::NotASolution(_) | Error::Invalid(_) => {
                self.moves.as_ref().or(self.model.as_ref())?.blame(error)
            }
            Error::TooLarge(_) => match subject {
                Subject::Formula(reduction) => {
                    self.formula.as_ref()?.blame(format_args!("{error}{}", self.offer(reduction)))
                }
                _ if is_exercise => self
                    .board
                    .as_ref()?
                    .blame(format_args!("{error}; 'boxoff deal 15x12' makes one that fits")),
                _ => self.board.as_ref()?.blame(error),
            },
            _ => return None,
        })
    }
}
