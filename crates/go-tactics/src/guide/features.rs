//! The numbering of features. Any change here needs new weights.

/// One fact about a position or a move, as a row of the network.
pub(crate) type Feature = u16;

/// A family of features with `N` axes.
#[derive(Clone, Copy)]
pub(crate) struct Family<const N: usize> {
    first: usize,
    axes: [usize; N],
}

impl<const N: usize> Family<N> {
    /// The feature for these values. The last step of an axis means "or more".
    #[inline(always)]
    pub(crate) fn of(self, values: [usize; N]) -> Feature {
        let mut index = 0;
        for (value, axis) in values.into_iter().zip(self.axes) {
            index = index * axis + value.min(axis - 1);
        }
        (self.first + index) as Feature
    }

    const fn end(self) -> usize {
        let (mut size, mut axis) = (1, 0);
        while axis < N {
            size *= self.axes[axis];
            axis += 1;
        }
        self.first + size
    }
}

/// Numbers the families one after another.
macro_rules! families {
    ($first:expr;) => {
        /// The number of features.
        pub(crate) const FEATURES: usize = $first;
    };
    ($first:expr; $(#[$doc:meta])* $name:ident $axes:expr; $($rest:tt)*) => {
        $(#[$doc])*
        pub(crate) const $name: Family<{ $axes.len() }> = Family { first: $first, axes: $axes };
        families!($name.end(); $($rest)*);
    };
}

/// What a point looks like from a step or two away: the border, four kinds of
/// empty point, and either side's stones, at stake or not.
pub(crate) const LOOKS: usize = 9;

families! { 0;
    /// Not a move: the case that every move loses.
    HOPELESS [1];
    /// A pass.
    PASS [1];
    /// No ko, a ko that the mover may not retake, or one that it may.
    KO [3];
    /// A weak string in the fight: see `STRING_BESIDE`.
    STRING [2, 6, 4, 3];
    /// A key point: the liberties that the mover and the opponent would get there.
    KEY_POINT [6, 6];
    /// Up to six numbers that the goal reports about the position.
    GOAL_FACT [6, 14];
    /// The move's kind of point, and its line.
    PLACE [4, 3];
    /// The move's kind of point, and how many key points are beside it.
    KEYS_BESIDE [4, 4];
    /// The move's liberties, the stones it captures and the strings it joins.
    OWN_RESULT [6, 3, 3];
    /// The same if the opponent played there, from suicide up.
    OTHER_RESULT [7, 3, 3];
    /// A move that leaves one liberty, or two and a ladder that fails or works; its string's size.
    RISK [3, 4];
    /// The move retakes a ko.
    RETAKE [1];
    /// A string beside the move: its side, role, liberties (one and two each split
    /// by whether a ladder catches it) and size.
    STRING_BESIDE [2, 7, 7, 3];
    /// A stone diagonal to the move: its side and liberties.
    DIAGONAL [2, 4];
    /// A diagonal point, and the unordered pair of points between it and the move.
    CORNER [LOOKS, LOOKS * (LOOKS + 1) / 2];
    /// A point beside the move, and the next one along.
    RAY [LOOKS, LOOKS];
    /// Up to three numbers that the goal reports about the move.
    GOAL_MOVE [3, 24];
}
