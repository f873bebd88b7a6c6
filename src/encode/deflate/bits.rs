//! A stream of bits, written a word at a time.

/// The most bits that one `put` takes: they fit a word beside the seven left over from the last.
pub const ROOM: u32 = 56;

/// The bytes that are gathered between two copies to the output.
const BATCH: usize = 4096;

/// It lies outside [`Bits`], so that the rest can stay in registers.
pub type Buffer = [u8; BATCH + 8];

pub struct Bits<'a> {
    out: &'a mut Vec<u8>,
    buffer: &'a mut Buffer,
    end: usize,
    pending: u64,
    len: u32,
}

/// One code after another.
#[inline(always)]
pub fn joined((first, shift): (u64, u32), (second, len): (u64, u32)) -> (u64, u32) {
    (first | second << shift, shift + len)
}

impl<'a> Bits<'a> {
    #[inline(always)]
    pub fn new(out: &'a mut Vec<u8>, buffer: &'a mut Buffer) -> Self {
        Self { out, buffer, end: 0, pending: 0, len: 0 }
    }

    #[inline(always)]
    pub fn put(&mut self, code: (u64, u32)) {
        if self.end > BATCH {
            spill(&self.buffer[..self.end], self.out);
            self.end = 0;
        }
        let (pending, len) = joined((self.pending, self.len), code);
        self.buffer[self.end..][..8].copy_from_slice(&pending.to_le_bytes());
        (self.end, self.pending, self.len) = (self.end + len as usize / 8, pending >> (len & !7), len % 8);
    }

    /// Ends on a byte with an empty stored block, so that any other block can follow.
    #[inline(always)]
    pub fn sync_flush(mut self) {
        self.put((0, 3));
        self.put((0, (8 - self.len) % 8));
        self.put((0xffff_0000, 32));
        spill(&self.buffer[..self.end], self.out);
    }
}

#[cold]
fn spill(bytes: &[u8], out: &mut Vec<u8>) {
    out.extend_from_slice(bytes);
}
