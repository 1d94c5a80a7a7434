//! The tuned numbers of the learned playouts.

pub(super) struct Boosts {
    /// What a playout multiplies a shape's weight by: around the last move,
    pub(super) near: f32,
    /// for capturing its chain,
    pub(super) capture: f32,
    /// for putting that in atari,
    pub(super) atari: f32,
    /// for saving a chain that it put in atari, by a capture or by extending,
    pub(super) rescue_by_capture: f32,
    pub(super) rescue_by_extension: f32,
    /// for extending to two liberties when no ladder is read,
    pub(super) rescue_unread: f32,
    /// for giving a third liberty to a chain that it left with two,
    pub(super) strengthen: f32,
    /// for attacking that chain's equally short neighbour,
    pub(super) counter_atari: f32,
    /// for taking an outside liberty in a race of three liberties,
    pub(super) race: f32,
    /// and for the vital point of the space that it captured.
    pub(super) nakade: f32,
    /// The stones that a chain needs before a playout reads its ladder, and before it
    /// fights for it at two liberties and at three.
    pub(super) ladder_stones: f32,
    pub(super) fight_stones: f32,
    pub(super) race_stones: f32,
}

impl Boosts {
    pub(super) const TUNED: Boosts = Boosts {
        near: 12.0,
        capture: 3.0,
        atari: 2.0,
        rescue_by_capture: 20.0,
        rescue_by_extension: 10.0,
        rescue_unread: 3.0,
        strengthen: 3.0,
        counter_atari: 3.0,
        race: 3.0,
        nakade: 200.0,
        ladder_stones: 4.0,
        fight_stones: 2.0,
        race_stones: 4.0,
    };
}
