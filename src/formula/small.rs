//! Every small formula, but for renamings.
//!
//! Two formulas are *renamings* of each other if they differ only in the order of their clauses,
//! the order within each clause, and the numbers and signs of their variables. Any formula is a
//! smaller one with a literal added, so the list for each size grows from the one before.

use std::iter;

use itertools::{Itertools, iproduct};

use super::{Formula, Lit, Var};
use crate::{Limit, Result};

type Clauses = Vec<Vec<Lit>>;

impl Formula {
    /// The most literals that [`all`](Self::all) takes.
    pub const MAX_LISTED: usize = 8;

    /// Every formula with exactly this many literals, leaving out those that differ from another
    /// only in the order of clauses and literals, or in the numbers and signs of variables.
    ///
    /// Repeated literals, repeated clauses and tautologies all occur. An empty clause counts as one
    /// literal, which keeps the list finite. The formula with none has no clause.
    ///
    /// ```
    /// let formulas = boxoff::formula::Formula::all(1)?;
    /// assert_eq!(formulas, ["p cnf 1 1\n1 0".parse()?, "p cnf 0 1\n0".parse()?]);
    /// # Ok::<(), boxoff::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `literals` is more than [`MAX_LISTED`](Self::MAX_LISTED).
    pub fn all(literals: usize) -> Result<Vec<Self>> {
        if literals > Self::MAX_LISTED {
            return Err(Limit::Other.exceeded(format_args!(
                "the formulas of more than {} literals are too many to list",
                Self::MAX_LISTED
            )));
        }
        let mut all = vec![Clauses::new()];
        for _ in 0..literals {
            all = all.iter().flat_map(larger).unique_by(|clauses| shape(clauses)).collect();
        }
        Ok(all.into_iter().map(Self::from_iter).collect())
    }
}

/// How many variables there are, given that their numbers have no gaps.
fn variables(clauses: &[Vec<Lit>]) -> usize {
    clauses.iter().flatten().map(|lit| lit.var().index() + 1).max().unwrap_or(0)
}

/// The formulas with one more literal, in an old clause or a new one, and with an empty clause.
fn larger(clauses: &Clauses) -> impl Iterator<Item = Clauses> {
    let lits = iproduct!(0..=variables(clauses), [true, false]);
    let lits = lits.map(|(index, value)| Var::from_index(index).lit(value));
    let with = |clause| clauses.iter().cloned().chain([clause]).collect();
    let places = clauses.iter().positions(|clause| !clause.is_empty());
    let longer = iproduct!(places, lits.clone()).map(|(place, lit)| {
        let mut longer = clauses.clone();
        longer[place].push(lit);
        longer
    });
    longer.chain(lits.map(|lit| vec![lit]).chain(iter::once(Vec::new())).map(with))
}

/// What a formula shares with its renamings and with no other formula of its size: the least
/// [`table`] of any order of its clauses.
///
/// Only those orders are tried that sort the clauses by a trait that no renaming changes.
fn shape(clauses: &[Vec<Lit>]) -> Vec<[u32; 2]> {
    let uses = |lit| clauses.iter().flatten().filter(|&&other| other == lit).count();
    let traits =
        |clause: &[Lit]| clause.iter().map(|&it| (uses(it), uses(!it))).sorted().collect_vec();
    let alike = clauses.iter().into_group_map_by(|clause| traits(clause));
    let orders = alike.into_iter().sorted().map(|(_, alike)| {
        let count = alike.len();
        alike.into_iter().permutations(count)
    });
    let tables = orders.multi_cartesian_product().map(|order| table(&order.concat(), clauses));
    tables.min().unwrap_or_default()
}

/// How often each literal is in each clause of `order`, as a digit of four bits, with neither the
/// variables' numbers nor their signs.
fn table(order: &[&Vec<Lit>], clauses: &[Vec<Lit>]) -> Vec<[u32; 2]> {
    const _: () = assert!(4 * Formula::MAX_LISTED <= u32::BITS as usize);
    let mut table = vec![[0; 2]; variables(clauses)];
    for (place, clause) in order.iter().enumerate() {
        for lit in *clause {
            table[lit.var().index()][usize::from(lit.is_positive())] += 1 << (4 * place);
        }
    }
    table.iter_mut().for_each(|signs| signs.sort_unstable());
    table.sort_unstable();
    table
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    type Plain = Vec<Vec<i32>>;

    /// The least of all renamings, each with its clauses sorted.
    fn least(clauses: &Plain) -> Plain {
        let used = clauses.iter().flatten().map(|lit| lit.abs()).unique().collect_vec();
        let names = (1..=used.len() as i32).permutations(used.len());
        let renamings = iproduct!(names, 0..1 << used.len()).map(|(names, flips)| {
            let renamed = |lit: &i32| {
                let at = used.iter().position(|&var| var == lit.abs()).unwrap();
                names[at] * lit.signum() * if flips >> at & 1 == 1 { -1 } else { 1 }
            };
            let clause = |clause: &Vec<i32>| clause.iter().map(renamed).sorted().collect_vec();
            clauses.iter().map(clause).sorted().collect_vec()
        });
        renamings.min().unwrap()
    }

    /// Every string of literals and empty clauses, cut into clauses in every way, and sorted.
    fn written_out(size: i32) -> BTreeSet<Plain> {
        let strings = (0..size).map(|_| -size..=size).multi_cartesian_product();
        let formulas = iproduct!(strings, 0..1 << size).map(|(string, cuts)| {
            let mut clauses = Plain::new();
            for (at, &lit) in string.iter().enumerate() {
                match clauses.last_mut() {
                    _ if lit == 0 => clauses.push(vec![]),
                    Some(last) if cuts >> at & 1 == 0 && !last.is_empty() => last.push(lit),
                    _ => clauses.push(vec![lit]),
                }
            }
            clauses.iter_mut().for_each(|clause| clause.sort_unstable());
            clauses.into_iter().sorted().collect()
        });
        formulas.collect()
    }

    #[test]
    fn each_class_of_renamings_is_listed_once() {
        for size in 0..=4 {
            let classes = written_out(size).into_iter().map(|clauses| least(&clauses));
            let listed = Formula::all(size as usize).unwrap().into_iter().map(|formula| {
                let clause = |clause: &[Lit]| clause.iter().map(|lit| lit.to_dimacs()).collect();
                least(&formula.clauses().map(clause).collect())
            });
            assert_eq!(listed.sorted().collect_vec(), classes.sorted().dedup().collect_vec());
        }
    }

    #[test]
    fn a_size_past_the_limit_is_refused() {
        let error = Formula::all(Formula::MAX_LISTED + 1).unwrap_err();
        assert_eq!(error.kind(), crate::ErrorKind::TooLarge(Limit::Other));
    }
}
