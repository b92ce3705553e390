//! The values of `--sport`.

use stadium_controller::Sport;

choice!(SportChoice => Sport {
    Baseball,
    Football,
    Basketball,
    Concert,
});
