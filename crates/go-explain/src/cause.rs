//! The kinds of reason.

use std::fmt;

macro_rules! causes {
    ($($(#[$doc:meta])* $name:ident: $word:literal, $title:literal, $advice:literal;)*) => {
        /// The kind of a [`Reason`](crate::Reason). It prints as in JSON, such as `missed-capture`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Cause {
            $($(#[$doc])* $name,)*
        }

        impl Cause {
            /// Its name in a list of mistakes.
            pub fn title(self) -> &'static str {
                match self {
                    $(Cause::$name => $title,)*
                }
            }

            /// What a player who often errs this way should practise; empty if nothing follows.
            pub fn advice(self) -> &'static str {
                match self {
                    $(Cause::$name => $advice,)*
                }
            }
        }

        impl fmt::Display for Cause {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Cause::$name => $word,)*
                })
            }
        }
    };
}

causes! {
    /// The move runs from a ladder that works, or starts one that does not.
    Ladder: "ladder", "Ladder",
        "Read each ladder to its end before you run or chase.";
    /// A group dies that could have lived.
    CouldLive: "could-live", "Could live",
        "Solve easy life-and-death problems, and count a surrounded group's eyes before you leave it.";
    /// A group lives that could have been killed.
    CouldKill: "could-kill", "Could kill",
        "Solve problems in which you kill: narrow the eye space, then take its vital point.";
    /// Stones escape that could have been captured.
    MissedCapture: "missed-capture", "Missed capture",
        "Practise nets, ladders and snapbacks, and look at each enemy chain with few liberties.";
    /// Stones are captured that could have been saved.
    LostStones: "lost-stones", "Lost stones",
        "Count the liberties of your chains near the last move before you play.";
    /// The opponent can cut.
    Cut: "cut", "Gets cut",
        "Look for your own cutting points first, and practise ways to connect.";
    /// The opponent connects, who could have been cut.
    MissedCut: "missed-cut", "Missed cut",
        "Look for cuts that leave your opponent two weak groups.";
    /// The move is elsewhere, while a weak group needs attack or defence.
    Urgency: "urgency", "Urgent point",
        "Find each side's weakest group before you take a big point.";
    /// The move is in the right fight, and leaves a group worse off.
    Fight: "fight", "Attack and defence",
        "Study attack and defence: keep your head out, and take the base of the group you chase.";
    /// The move guards what is safe, or attacks what is dead.
    NeedlessDefence: "needless-defence", "Needless move",
        "Before you answer, read what your opponent could really do there.";
    /// The stone cannot live where it is played.
    FailedInvasion: "failed-invasion", "Failed invasion",
        "Invade only with room for two eyes or a way out. Otherwise reduce from outside.";
    /// The move adds to stones that are lost.
    DeadStones: "dead-stones", "Lost cause",
        "Give lost stones up early, and keep them as ko threats.";
    /// A ko is left, fought or threatened wrongly.
    Ko: "ko", "Ko",
        "Count what a ko is worth, and weigh each threat against it.";
    /// The move leaves a joseki.
    Joseki: "joseki", "Joseki",
        "Look up the corners of this game, and learn what each move there is for.";
    /// Another part of the board was larger.
    Direction: "direction", "Direction",
        "Look at the whole board before each move, and go where most is undecided.";
    /// A larger endgame move was open.
    Endgame: "endgame", "Endgame size",
        "Count two or three endgame moves before you choose, and take sente first.";
    /// The move gains next to nothing.
    SmallMove: "small-move", "Small move",
        "Ask what each move gains that you do not have already.";
    /// A point nearby does the same job better.
    Shape: "shape", "Wrong point",
        "Compare two or three nearby points each time, and practise tesuji.";
    /// Nothing was found, and only the judge's numbers speak.
    Search: "search", "No clear cause", "";
    /// No fault: what a move does.
    Purpose: "purpose", "Purpose", "";
}
