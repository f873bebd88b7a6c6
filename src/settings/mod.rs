//! The one table of options. The command line, Python's keywords, the checks and the recorded command come from it.

pub(crate) mod numbers;
mod quote;
mod slot;
mod table;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use slot::Takes;
pub(crate) use table::{Options, SETTINGS};
pub(crate) use values::{Background, Ends, Inset, Marks, Millimetres, Note, Pair, Size, TextSize, colour};

use std::ffi::OsStr;

use crate::error::{Error, Result};
use crate::names;
use slot::Slot;

pub(crate) struct Setting {
    /// Without its dashes.
    pub name: &'static str,
    /// What the help calls its value.
    pub value: &'static str,
    pub help: &'static str,
    pub group: Group,
    pub uses: Uses,
    slot: fn(&Options) -> &dyn Slot,
    slot_mut: fn(&mut Options) -> &mut dyn Slot,
}

/// The headings of the help, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    Sequence,
    Data,
    Window,
    Colours,
    Look,
    Pointers,
    Text,
    File,
}

/// What an option can have an effect on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Uses(u16);

impl Uses {
    pub const PICTURE: Self = Self(1);
    pub const TXT: Self = Self(1 << 1);
    pub const CSV: Self = Self(1 << 2);
    /// The picture of the Hilbert map.
    pub const MAP: Self = Self(1 << 3);
    /// A figure on a layout of points.
    pub const POINTS: Self = Self(1 << 4);
    /// `terms`, `stats` and `where`.
    pub const NUMBERS: Self = Self(1 << 5);
    /// The short help.
    pub const BRIEF: Self = Self(1 << 6);

    pub fn include(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Setting {
    pub fn takes(&self) -> Takes {
        (self.slot)(&Options::default()).takes()
    }

    /// Gives the option a value, or one more. A flag takes no notice of the text.
    pub fn set(&self, options: &mut Options, text: &OsStr) -> Result<()> {
        (self.slot_mut)(options).set(text).map_err(|cause| {
            Error::usage(format!(
                "invalid value {} for --{}: {cause}",
                names::quote(&text.to_string_lossy()),
                self.name
            ))
        })
    }
}

impl Options {
    pub fn given(&self) -> impl Iterator<Item = &'static Setting> {
        SETTINGS.iter().filter(|setting| (setting.slot)(self).is_given())
    }

    /// Refuses two options that exclude each other.
    pub fn check_rivals(&self) -> Result<()> {
        for rivals in table::RIVALS {
            let mut given = self.given().map(|setting| setting.name).filter(|name| rivals.contains(name));
            if let (Some(first), Some(second)) = (given.next(), given.next()) {
                return Err(Error::usage(format!("--{first} cannot be used with --{second}; give only one of them")));
            }
        }
        Ok(())
    }

    /// Refuses the first option that is given and is of no use for this. `subject` completes "no effect on …".
    pub fn check_uses(&self, wanted: Uses, subject: &str) -> Result<()> {
        match self.given().find(|setting| !setting.uses.include(wanted)) {
            Some(setting) => Err(Error::usage(format!("--{} has no effect on {subject}; leave it out", setting.name))),
            None => Ok(()),
        }
    }

    /// The options as a shell reads them back, each after a space, on one line.
    pub fn words(&self) -> String {
        let mut line = String::new();
        for setting in self.given() {
            for value in (setting.slot)(self).texts() {
                line += &match value {
                    None => format!(" --{}", setting.name),
                    Some(text) if text.starts_with("--") => format!(" --{}={}", setting.name, quote::word(&text)),
                    Some(text) => format!(" --{} {}", setting.name, quote::word(&text)),
                };
            }
        }
        line
    }
}
