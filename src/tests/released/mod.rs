//! What the release did, and still must. `data/released/README.md` says how its results were stored.

mod calls;
mod library;

use std::fs;

use crate::support::{Desk, Picture, in_project, names_in};

const DATA: &str = "src/tests/data/released";

fn stored(name: &str) -> Vec<u8> {
    fs::read(in_project(DATA).join(name)).unwrap()
}

fn rows_of(name: &str) -> Vec<[String; 3]> {
    let fields = |line: &str| line.split('\t').map(str::to_owned).collect::<Vec<_>>().try_into().unwrap();
    String::from_utf8(stored(name)).unwrap().lines().map(fields).collect()
}

fn desk_with_the_data() -> Desk {
    let desk = Desk::new();
    names_in(&in_project(DATA)).iter().for_each(|name| desk.write(name, stored(name)));
    desk
}

/// Of a PNG, TIFF or WebP.
fn pixels_of(file: &[u8]) -> Picture {
    if file.starts_with(b"\x89PNG") {
        return Picture::decode(file);
    }
    let image = image::load_from_memory(file).unwrap().into_rgb8();
    Picture::from_fn(image.width() as usize, image.height() as usize, |x, y| image.get_pixel(x as u32, y as u32).0)
}

#[test]
fn the_commands_of_stored_figures_draw_them_again() {
    let (desk, figures) = (Desk::new(), rows_of("figures.tsv"));
    assert_eq!(figures.len(), 10);
    for [name, kind, command] in figures {
        desk.render(&format!("{} {name}", command.strip_prefix("render ").unwrap())).bytes();
        let (new, old) = (desk.read(&name), stored(&name));
        let is_kept = match kind.as_str() {
            "plot" => pixels_of(&new) == pixels_of(&old),
            "text" => new == old,
            _ => new[..4] == old[..4],
        };
        assert!(is_kept, "{name}");
    }
}
