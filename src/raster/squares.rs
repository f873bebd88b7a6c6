//! Square cells of a whole number of pixels.

use super::{Depth, Paint, Pixels, Texture};
use crate::error::Result;
use crate::grid::Window;

pub struct Squares<'a> {
    pub paint: Paint<'a>,
    pub scale: usize,
}

impl Pixels for Squares<'_> {
    fn bounds(&self) -> Window {
        let window = self.paint.region().window;
        Window::sized(window.width() * self.scale, window.height() * self.scale)
    }

    fn depth(&self) -> Depth {
        self.paint.depth()
    }

    fn texture(&self) -> Texture {
        Texture::of_cells(self.paint, self.scale)
    }

    fn tile(&self, area: Window) -> Result<Vec<u8>> {
        let scale = self.scale as i64;
        let (right, bottom) = ((area.right - 1) / scale + 1, (area.bottom - 1) / scale + 1);
        let cells = Window { left: area.left / scale, top: area.top / scale, right, bottom };
        let colours = self.paint.tile(cells.shifted(self.paint.region().window.corner()))?;
        Ok(match self.depth() {
            _ if scale == 1 => colours,
            Depth::Rgb => enlarge(colours.as_chunks::<3>().0, cells, area, scale).into_flattened(),
            Depth::Rgba => enlarge(colours.as_chunks::<4>().0, cells, area, scale).into_flattened(),
            Depth::Gray8 => enlarge(&colours, cells, area, scale),
        })
    }
}

fn enlarge<Pixel: Copy>(colours: &[Pixel], cells: Window, area: Window, scale: i64) -> Vec<Pixel> {
    let sources: Vec<usize> = area.columns().map(|x| (x / scale - cells.left) as usize).collect();
    let mut pixels = Vec::with_capacity(area.area());
    for y in area.rows() {
        if y == area.top || y % scale == 0 {
            let row = &colours[(y / scale - cells.top) as usize * cells.width()..];
            pixels.extend(sources.iter().map(|&source| row[source]));
        } else {
            pixels.extend_from_within(pixels.len() - area.width()..);
        }
    }
    pixels
}
