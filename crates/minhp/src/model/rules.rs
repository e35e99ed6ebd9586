//! Walls, and the least and the most health.

/// What a route must keep to: walls, a floor under the health and a cap on it.
///
/// Under walls or a cap there may be no route, so the results are options.
///
/// ```
/// use minhp::{Board, Rules};
///
/// let board = Board::from_rows([[0, 20, -15], [-3, -15, 0], [0, 0, 0]])?;
/// assert_eq!(Rules::new().min_health(&board), Some(1));
/// assert_eq!(Rules::new().cap(15).min_health(&board), Some(4));
/// assert_eq!(Rules::new().cap(15).wall(-3).min_health(&board), None);
/// # Ok::<(), minhp::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    wall: Option<i32>,
    /// In 32 bits, so that the floor and all the cells of a route add up to less than 2^64.
    floor: u32,
    cap: Option<u64>,
}

impl Rules {
    /// The plain rules: no walls, a floor of 1 and no cap. Every board has a route under them.
    pub const fn new() -> Self {
        Self { wall: None, floor: 1, cap: None }
    }

    /// Makes every cell that equals `value` a wall, which no route may enter whatever the health.
    /// There is one such value: a second call replaces the first.
    ///
    /// ```
    /// let board = minhp::Board::from_rows([[9000, 9000, -9999, 0]]).unwrap();
    /// assert_eq!(minhp::Rules::new().wall(-9999).min_health(&board), None);
    /// ```
    #[must_use]
    pub const fn wall(self, value: i32) -> Self {
        Self { wall: Some(value), ..self }
    }

    /// Sets the least health allowed, at the start and after every cell.
    ///
    /// ```
    /// let board = minhp::Board::from_rows([[0, 15, -20, 5, 0]]).unwrap();
    /// assert_eq!(minhp::Rules::new().floor(2).min_health(&board), Some(7));
    /// ```
    #[must_use]
    pub const fn floor(self, least: u32) -> Self {
        Self { floor: least, ..self }
    }

    /// Sets the most health: the start may not pass it, and gains beyond it are lost.
    /// A cap below the floor allows no health at all, so every board is impossible.
    ///
    /// ```
    /// let board = minhp::Board::from_rows([[10, -6, -6]]).unwrap();
    /// assert_eq!(minhp::Rules::new().cap(13).min_health(&board), Some(3));
    /// assert_eq!(minhp::Rules::new().cap(12).min_health(&board), None);
    /// ```
    #[must_use]
    pub const fn cap(self, most: u64) -> Self {
        Self { cap: Some(most), ..self }
    }

    /// The value that marks a wall, if any does.
    pub const fn get_wall(self) -> Option<i32> {
        self.wall
    }

    /// The least health allowed. It has the type of a health.
    pub const fn get_floor(self) -> u64 {
        self.floor as u64
    }

    /// The most health, if there is a cap.
    pub const fn get_cap(self) -> Option<u64> {
        self.cap
    }

    /// Whether a cell that holds this value is a wall.
    #[inline]
    pub fn is_wall(self, cell: i32) -> bool {
        self.wall == Some(cell)
    }

    /// Whether a player may have this health: it is neither below the floor nor above the cap.
    #[inline]
    pub fn allows(self, health: u64) -> bool {
        health >= self.get_floor() && self.cap.is_none_or(|cap| health <= cap)
    }

    /// The health after a cell has taken effect, whether or not the player survives it.
    #[inline]
    pub(crate) fn health_after(self, health: u64, cell: i32) -> u64 {
        health.saturating_add_signed(cell.into()).min(self.cap.unwrap_or(u64::MAX))
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new()
    }
}
