//! What a method holds once it has proved a board unsolvable.
//!
//! It is only what the method had at hand. Evidence is made from it afterward, and only on request,
//! so that a search pays nothing for it.

use super::{Certificate, Reason, small};
use crate::Deadline;
use crate::evidence::{Argument, Evidence, Fingerprint};
use crate::game::{Board, Cell, Color};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Refutation {
    OddColor(Color),
    Line,
    /// Clause learning found that these stones can never leave or, if there are none, that no
    /// pairing can be played.
    Pairing {
        stuck: Vec<Cell>,
    },
    /// The refuter found that `stuck` stones lie outside a closed set.
    ClosedSet {
        stuck: usize,
        certificate: Box<Certificate>,
    },
    Queue(Box<Evidence>),
    /// The board is refuted even without this color.
    Without(Color, Box<Refutation>),
}

impl Refutation {
    pub fn closed_set(board: &Board, certificate: Box<Certificate>) -> Self {
        Self::ClosedSet { stuck: board.len() - certificate.closed_set().len(), certificate }
    }

    /// What this proves of the board before `color` was taken off.
    pub fn without(self, color: Color) -> Self {
        Self::Without(color, Box::new(self))
    }

    pub fn reason(&self) -> Reason {
        match self {
            Self::OddColor(color) => Reason::OddColor(*color),
            Self::Line => Reason::Line,
            Self::Pairing { stuck } if stuck.is_empty() => Reason::NoPairing,
            Self::Pairing { stuck } => Reason::ClosedSet { stuck: stuck.len() },
            Self::ClosedSet { stuck, .. } => Reason::ClosedSet { stuck: *stuck },
            Self::Queue(_) => Reason::Queue,
            Self::Without(color, rest) => match rest.reason() {
                stuck @ Reason::ClosedSet { .. } => stuck,
                _ => Reason::Without(*color),
            },
        }
    }

    /// The evidence for `board`, which must be the one refuted, unless the deadline passes.
    pub fn evidence(&self, board: &Board, deadline: &Deadline) -> Option<Evidence> {
        Some(Evidence { board: Some(Fingerprint::of(board)), ..self.argue(board, deadline)? })
    }

    fn argue(&self, board: &Board, deadline: &Deadline) -> Option<Evidence> {
        match self {
            Self::OddColor(color) => Some(Evidence::outright(Argument::OddColor(*color))),
            Self::Line => Some(Evidence::outright(Argument::Line)),
            Self::Pairing { stuck } => small::evidence(board, stuck, deadline),
            Self::ClosedSet { certificate, .. } => Some(certificate.evidence()),
            Self::Queue(evidence) => Some((**evidence).clone()),
            Self::Without(color, rest) => {
                let board = board.filtered(|_, stone| stone.color != *color);
                let mut evidence = rest.argue(&board, deadline)?;
                evidence.without.insert(0, *color);
                Some(evidence)
            }
        }
    }
}
