//! What defines the values, and the source that computes them.

use std::sync::Arc;

use super::Sequence;
use crate::error::{Error, Result};
use crate::formula::Role;
use crate::limits;
use crate::rule::{Counting, MineList, MineSet, Recipe};
use crate::source::{Computed, Condition, Counts, Laid, Least, Listed, Numbers, Source};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Definition {
    Rule(Recipe),
    Formula(String),
    Terms(Listed),
    Grid(Laid),
    /// No cell has a value: the ground of a walk.
    Nothing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MineChoice {
    Primes,
    Listed(Arc<MineList>),
    Condition(String),
}

/// A formula as it is recorded and compared, however its lines were ended.
pub fn as_lines(formula: &str) -> String {
    formula.trim_end().lines().collect::<Vec<_>>().join("\n")
}

impl Sequence {
    /// Checks that the parts fit together, and compiles any formula.
    pub(crate) fn source(&self) -> Result<Box<dyn Source>> {
        self.check()?;
        let numbering = self.numbering;
        Ok(match &self.definition {
            &Definition::Rule(Recipe::Count(counting)) => Box::new(Counts::new(numbering, counting, self.mine_set()?)),
            &Definition::Rule(Recipe::Greedy { rivals, least }) => Box::new(Least::new(numbering, rivals, least)),
            Definition::Rule(Recipe::Number) => Box::new(Numbers(numbering)),
            Definition::Formula(text) => Box::new(Computed::new(numbering, text, self.steps, self.modulus)?),
            Definition::Terms(listed) => Box::new(listed.clone()),
            Definition::Grid(laid) => Box::new(Laid { numbering, ..laid.clone() }),
            Definition::Nothing => Box::new(Listed::default()),
        })
    }

    fn mine_set(&self) -> Result<MineSet> {
        Ok(match &self.mines {
            MineChoice::Primes => MineSet::Primes(Arc::default()),
            MineChoice::Listed(list) => MineSet::Listed(list.clone()),
            MineChoice::Condition(text) => {
                MineSet::Tested(Arc::new(Condition::new(self.numbering, text, Role::Mines, self.steps)?))
            }
        })
    }

    pub(crate) fn check(&self) -> Result<()> {
        let layout = self.numbering.layout;
        layout.check()?;
        self.moves().map_or(Ok(()), |moves| moves.check(layout))?;
        limits::within("--mod", self.modulus, limits::LAST_NUMBER)?;
        limits::within("--steps", self.steps, limits::LAST_NUMBER)?;
        if self.mines != MineChoice::Primes && !matches!(self.recipe(), Some(Recipe::Count(_))) {
            let option = if let MineChoice::Listed(_) = self.mines { "--mines" } else { "--mines-if" };
            return Err(Error::usage(format!(
                "{option} needs a rule with mines; use --rule minesweeper or --rule mines"
            )));
        }
        let has_neighbours = match self.recipe() {
            Some(Recipe::Count(counting)) => counting != Counting::MinesOnly,
            recipe => matches!(recipe, Some(Recipe::Greedy { .. })),
        };
        match layout.spiral() {
            Some(_) if has_neighbours => Err(Error::usage(format!(
                "the points of {layout} have no neighbours for this rule; use --rule mines, --rule number or --formula"
            ))),
            Some(_) if self.numbering.transposed => Err(Error::usage(format!(
                "the points of {layout} lie on no grid, so --transpose has nothing to swap; leave it out"
            ))),
            _ => Ok(()),
        }
    }
}
