//! The published four-color construction, stage by stage.
//!
//! Red and blue stones form a circuit that computes the formula. Black and white stones form walls
//! that shut each gadget into a container, with one-cell gaps that line up into *lanes*. A signal
//! is a move along a lane. No wall stone can move until the circuit's output removes one red stone,
//! the *key*; then the walls unzip, and what is left of the circuit runs down.
//!
//! It is sound because the walls are frozen while the key stands, so that gadgets meet only along
//! lanes, and because no order of moves makes a gadget release a signal early or backward.
//!
//! A formula becomes a [`Circuit`], the circuit a [`Plan`], and the plan stones:
//!
//! ```
//! use boxoff::reduce::paper::{Circuit, GadgetKind, Plan};
//!
//! let circuit = Circuit::new(&"p cnf 2 3\n1 2 0\n1 -2 0\n-1 2 0\n".parse()?);
//! assert_eq!(circuit.graph().node_count(), 2 + 6 + 5);
//!
//! let plan = Plan::new(&circuit);
//! assert_eq!((plan.columns(), plan.rows()), (16, 10));
//! assert_eq!(plan.gadgets().iter().filter(|gadget| gadget.kind() == GadgetKind::Or).count(), 3);
//!
//! assert_eq!(plan.stones().count(), 3134);
//! # Ok::<(), boxoff::Error>(())
//! ```

pub(crate) mod audit;
mod circuit;
pub(crate) mod drawings;
mod exhibit;
pub(crate) mod form;
pub(crate) mod labels;
pub(crate) mod plan;
mod planner;
mod play;
mod script;
mod size;
mod tree;
pub(crate) mod walls;

use std::sync::OnceLock;

pub use circuit::Circuit;
pub use form::GadgetKind;
/// The version of petgraph in which a [`Circuit`] is given.
pub use petgraph;
pub use plan::{Container, Gadget, Plan};
pub use tree::Node;

use self::tree::Tree;
use super::labels::Labels;
use super::{Audit, Layout};
use crate::Deadline;
use crate::formula::{Assignment, Formula};
use crate::game::{Board, Cell, Move, Size, Stone};

/// The four-color board of one formula. Measuring it needs no plan, so that is made on demand.
pub(crate) struct Paper {
    tree: Tree,
    size: Size,
    plan: OnceLock<Plan>,
}

impl Paper {
    pub fn new(formula: &Formula) -> Self {
        let tree = Tree::new(formula);
        Self { size: size::measure(&tree), tree, plan: OnceLock::new() }
    }

    fn plan(&self) -> &Plan {
        self.plan.get_or_init(|| Plan::new(&Circuit::of_tree(&self.tree)))
    }
}

impl Layout for Paper {
    fn size(&self) -> Size {
        self.size
    }

    fn stones(&self) -> Box<dyn Iterator<Item = Stone> + '_> {
        Box::new(self.plan().stones())
    }

    fn key(&self) -> Option<Cell> {
        Some(self.plan().key())
    }

    fn witness(&self, assignment: &Assignment) -> Option<Box<dyn Iterator<Item = Move> + '_>> {
        Some(Box::new(self.plan().witness(assignment)))
    }

    fn decode(&self, opening: &[Move]) -> Option<Assignment> {
        Some(self.plan().decode(opening))
    }

    fn audit(&self, board: &Board, deadline: &Deadline) -> Option<Audit> {
        Some(Audit::of("the wall and lane lemma", audit::audit(self.plan(), board, deadline)))
    }

    fn labels(&self, formula: &Formula) -> Option<Labels> {
        Some(labels::labels(self.plan(), formula, self.size.stones))
    }
}
