//! The built-in kinds of show.

/// A built-in kind of show. Each has its own people, in their own clothes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sport {
    /// A game in a ballpark.
    #[default]
    Baseball,
    /// Association football.
    Football,
    /// A game in an indoor arena.
    Basketball,
    /// A band on a stage.
    Concert,
}

impl Sport {
    /// Every sport, in the order of their discriminants. Their number may grow.
    pub const ALL: [Self; 4] = [Self::Baseball, Self::Football, Self::Basketball, Self::Concert];

    /// `baseball`, `football`, `basketball` or `concert`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Baseball => "baseball",
            Self::Football => "football",
            Self::Basketball => "basketball",
            Self::Concert => "concert",
        }
    }
}
