//! `--sport`.

use stadium_controller::Sport;

choice!(SportChoice => Sport {
    /// Nine innings in a ballpark
    Baseball,
    /// A match in an oval with a standing end
    Football,
    /// A game in an arena with courtside seats
    Basketball,
    /// A band in a hall with a standing floor
    Concert,
});
