use minhp::Board;

/// One board of a file.
pub struct Chosen {
    /// The file's name, safe to print, or `standard input`.
    pub name: String,
    pub board: Board<'static>,
    /// Which board this is, counted from 1, and how many the file has.
    pub case: usize,
    pub cases: usize,
}
