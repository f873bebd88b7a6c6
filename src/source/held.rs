//! The values of a whole window, kept because they are dear to compute again.

use crate::error::Result;
use crate::grid::{Cell, Window};
use crate::layout::{Order, Region};
use crate::observer::{Observer, Stage};
use crate::parallel;
use crate::value::Terms;

pub struct Held {
    window: Window,
    values: Terms,
}

impl Held {
    fn blank(window: Window) -> Result<Self> {
        Ok(Self { window, values: Terms::try_off_board(window.area())? })
    }

    /// Computes the tiles in parallel. A fault is that of the first faulty tile, with any number of threads.
    pub fn by_tiles(
        region: Region,
        observer: &dyn Observer,
        values_of: impl Fn(&Order) -> Result<Terms> + Sync,
    ) -> Result<Self> {
        let (window, mut held) = (region.window, Self::blank(region.window)?);
        let stage = Stage::new(observer, "computing", window.area() as u64);
        let compute = |tile: Window| {
            let order = region.order(tile);
            let values = values_of(&order)?;
            stage.advance(tile.area() as u64);
            Result::Ok((tile, values.scattered(&order.slots, tile.area())))
        };
        parallel::stream(window.tiles(), 1 << 21, compute, |computed| {
            let (tile, values) = computed?;
            let row = |y| window.slot(Cell { x: tile.left, y });
            held.values.adopt(values, tile.rows().flat_map(|y| row(y)..row(y) + tile.width()))
        })?;
        Ok(held)
    }

    /// Computes the cells by rising n, on this thread.
    pub fn in_order(
        region: Region,
        observer: &dyn Observer,
        values_of: impl Fn(&Order) -> Result<Terms>,
    ) -> Result<Self> {
        let (mut held, order) = (Self::blank(region.window)?, region.order(region.window));
        let stage = Stage::new(observer, "computing", order.slots.len() as u64);
        for part in order.parts(1 << 16) {
            held.values.adopt(values_of(&part)?, part.slots.iter().map(|&slot| slot as usize))?;
            stage.advance(part.slots.len() as u64);
        }
        Ok(held)
    }

    pub fn tile(&self, tile: Window) -> Terms {
        let place = |cell| if self.window.contains(cell) { self.window.slot(cell) } else { usize::MAX };
        self.values.gathered(tile.cells().map(place))
    }
}
