//! The program `render`.

fn main() -> std::process::ExitCode {
    keep_freed_memory();
    seqgrid::cli::run(std::env::args_os().collect()).into()
}

/// glibc hands freed buffers back to the system, and each strip would fault its pages in anew. Freeing one large
/// block, never touched, raises its thresholds for that (see `M_MMAP_THRESHOLD` in mallopt(3)). It is harmless elsewhere.
fn keep_freed_memory() {
    std::hint::black_box(Vec::<u8>::with_capacity(16 << 20));
}
