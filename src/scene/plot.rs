//! A figure of cells: the order in which its layers are drawn.

use std::io;

use super::cells::{self, Patch};
use super::labels::Lettering;
use super::route::Route;
use super::{Canvas, Cap, Labels, Legend, Outline, Pen, Scene, Sheet};
use crate::grid::{Cell, Window};
use crate::palette::{Rgb, ink_on};
use crate::raster::{Hexagons, Paint, Pixels, Shrunk, Squares};

/// Up to this many cells a vector file gets a shape for each, which no viewer can blur.
const SHAPES: usize = 64 * 64;

/// Up to this size a vector file gets its image at full scale, and not at one pixel a cell: poppler and older librsvg
/// smooth a stretched image whatever the file says.
const ENLARGED_PIXELS: usize = 1 << 24;

/// What is drawn beside the cells' colours.
pub struct Look {
    pub board: bool,
    pub labels: Labels,
    pub path: bool,
    pub marks: Vec<Cell>,
    pub shrink: Option<usize>,
}

impl Look {
    /// Whether these choices put something to draw in every cell.
    pub fn decorates(board: bool, labels: Labels, path: bool) -> bool {
        board || path || labels != Labels::None
    }

    fn is_decorated(&self) -> bool {
        Self::decorates(self.board, self.labels, self.path)
    }

    /// The pixels a cell at which the figure reads well. `longest` is the length of the longest label.
    pub fn readable_scale(&self, side: usize, is_hex: bool, longest: usize, has_legend: bool) -> usize {
        let fitting = |pixels: usize, least: usize, most: usize| (pixels / side).clamp(least, most) / 2 * 2;
        if self.shrink.is_some() {
            1
        } else if self.board || self.labels != Labels::None {
            let lettered = if self.labels == Labels::None { 0 } else { Lettering::readable_pitch(longest, self.path) };
            fitting(4096, 16, if is_hex { 64 } else { 48 }).max(lettered)
        } else if self.path {
            fitting(2048, 8, 48)
        } else if is_hex {
            fitting(3300, if side <= 2048 { 4 } else { 2 }, 48)
        } else if has_legend || !self.marks.is_empty() {
            512usize.div_ceil(side)
        } else {
            1
        }
    }
}

pub struct CellScene<'a> {
    sheet: Sheet,
    look: Look,
    paint: Paint<'a>,
    pixels: Box<dyn Pixels + 'a>,
    lettering: Lettering,
    route: Option<Route>,
    legend: Option<Legend<'a>>,
}

impl<'a> CellScene<'a> {
    pub fn new(sheet: Sheet, look: Look, paint: Paint<'a>, longest_label: usize, legend: Option<Legend<'a>>) -> Self {
        let pixels: Box<dyn Pixels> = match (sheet.is_hex(), look.shrink) {
            (false, None) => Box::new(Squares { paint, scale: sheet.scale }),
            (true, None) => Box::new(Hexagons { paint, scale: sheet.scale }),
            (false, Some(factor)) => Box::new(Shrunk { source: Squares { paint, scale: 1 }, factor }),
            (true, Some(factor)) => {
                let scale = Sheet::HEX_SAMPLING;
                Box::new(Shrunk { source: Hexagons { paint, scale }, factor: factor * scale })
            }
        };
        let lettering = Lettering::new(&sheet, &look, longest_label);
        let route = look.path.then(|| Route::new(sheet.region));
        Self { sheet, look, paint, pixels, lettering, route, legend }
    }

    /// The size of the labels in pixels, where there are any.
    pub fn label_size(&self) -> Option<f64> {
        (self.look.labels != Labels::None).then_some(self.lettering.em)
    }

    /// Whether a vector file holds the cells as an image.
    pub fn embeds_image(sheet: &Sheet, look: &Look) -> bool {
        let needs_true_edges = sheet.is_hex() && look.is_decorated();
        look.shrink.is_some() || sheet.region.window.area() > SHAPES && !needs_true_edges
    }

    fn draw_cells(&self, area: Window, canvas: &mut dyn Canvas) -> io::Result<()> {
        let (sheet, background) = (&self.sheet, self.paint.colouring.background());
        let as_shapes = canvas.is_vector() && !Self::embeds_image(sheet, &self.look);
        let keeps_scale = !as_shapes && sheet.plot.area() <= ENLARGED_PIXELS;
        if as_shapes || sheet.plot != sheet.bounds {
            canvas.fill(&Outline::around(area, 0.0), background)?;
        }
        // Squares that only abut show seams, unless a grid covers them or their own image lies beneath.
        if !as_shapes || !sheet.is_hex() && !self.look.board {
            let is_stretched = canvas.is_vector() && !sheet.is_hex() && self.look.shrink.is_none() && !keeps_scale;
            let unscaled = Squares { paint: self.paint, scale: 1 };
            canvas.image(if is_stretched { &unscaled } else { &*self.pixels }, sheet.plot)?;
        }
        if as_shapes { cells::fill(&Patch::new(sheet, self.paint, area)?, canvas) } else { Ok(()) }
    }

    /// With a margin around it, a plot needs an edge to end its white cells.
    fn draw_edge(&self, area: Window, ink: Rgb, canvas: &mut dyn Canvas) -> io::Result<()> {
        let (sheet, width) = (&self.sheet, self.sheet.legend_line());
        if sheet.region.window.corners().into_iter().all(|corner| sheet.region.contains(corner)) && !sheet.is_hex() {
            canvas.stroke(&Outline::around(sheet.plot, width / 2.0), Pen { colour: ink, width, cap: Cap::Butt })
        } else if self.is_gray() {
            cells::rule_rim(sheet, area, ink, width, canvas)
        } else {
            Ok(())
        }
    }
}

impl Scene for CellScene<'_> {
    fn bounds(&self) -> Window {
        self.sheet.bounds
    }

    fn is_gray(&self) -> bool {
        self.paint.is_gray()
    }

    fn as_pixels(&self) -> Option<&dyn Pixels> {
        (!self.look.is_decorated() && self.look.marks.is_empty() && self.legend.is_none()).then_some(&*self.pixels)
    }

    fn draw(&self, area: Window, canvas: &mut dyn Canvas) -> io::Result<()> {
        let sheet = &self.sheet;
        self.draw_cells(area, canvas)?;
        let ink = ink_on(self.paint.colouring.background());
        let patch = self.look.is_decorated().then(|| Patch::new(sheet, self.paint, area)).transpose()?;
        if let Some(patch) = patch.as_ref().filter(|_| self.look.board) {
            cells::rule_grid(patch, canvas)?;
            cells::rule_rim(sheet, area, ink, sheet.frame_width(), canvas)?;
        } else if self.legend.is_some() {
            self.draw_edge(area, ink, canvas)?;
        }
        cells::mark(sheet, &self.look, area, canvas)?;
        if let Some(patch) = &patch {
            self.route.as_ref().map_or(Ok(()), |route| route.draw(patch, &self.lettering, area, canvas))?;
            self.lettering.draw(patch, canvas)?;
        }
        let Some(legend) = &self.legend else { return Ok(()) };
        if area.right > sheet.plot.right { legend.draw(sheet, ink, canvas) } else { Ok(()) }
    }
}
