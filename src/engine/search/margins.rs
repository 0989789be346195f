//! Every margin of the search. `touchmove-lab tune` finds them by playing games.
//!
//! Depths are in half-moves, values in half-centipawns, and material in the units of static exchanges. Reductions
//! are in [`PLY_PARTS`], and a weight is in parts of [`WHOLE`]. None is negative.

pub const PLY_PARTS: i32 = 1024;
pub const WHOLE: i32 = 128;

#[inline(always)]
pub fn weighted(amount: i32, weight: i32) -> i32 {
    amount * weight / WHOLE
}

/// Each margin has a value, and a step by which tuning varies it.
macro_rules! margins {
    ($($(#[$about:meta])* $name:ident: $value:literal by $step:literal,)*) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Margins {
            $($(#[$about])* pub $name: i32,)*
        }

        impl Margins {
            /// For games at full strength.
            pub const TUNED: Margins = Margins { $($name: $value,)* };
        }

        #[cfg(feature = "lab")]
        impl Margins {
            /// Each margin's name, step and value.
            pub fn each(&mut self) -> impl Iterator<Item = (&'static str, f64, &mut i32)> {
                [$((stringify!($name), $step as f64, &mut self.$name),)*].into_iter()
            }
        }
    };
}

margins! {
    /// The first window around the last iteration's value.
    aspiration: 15 by 5,
    /// The weight by which a window that failed grows.
    aspiration_growth: 56 by 20,

    /// From this depth a node with no TT move is searched a half-move less deeply.
    internal_reduction_depth: 4 by 1,
    /// A move reduced by this many half-moves gets one back if it improved the mover's evaluation.
    regretted_reduction: 3 by 0.7,
    /// A reduced move that lowered the mover's evaluation by this much loses another.
    confirmed_reduction: 111 by 40,

    /// A node this far below alpha goes straight to quiescence.
    razoring: 175 by 80,
    razoring_per_depth_squared: 133 by 50,

    /// A node this far above beta is not searched.
    reverse_futility: 16 by 15,
    reverse_futility_per_depth: 49 by 14,
    reverse_futility_per_depth_squared: 3 by 2,
    reverse_futility_when_improving: 64 by 25,
    /// The weight of the evaluation's correction, which shows how unsure it is.
    reverse_futility_per_correction: 54 by 40,

    /// A null move is tried when the evaluation is this far above beta.
    null_move: 82 by 50,
    null_move_per_depth: 10 by 6,
    null_move_when_all_node: 87 by 60,
    null_move_reduction: 4430 by 700,
    null_move_reduction_per_depth: 294 by 70,
    /// For each unit by which the node is above beta.
    null_move_reduction_per_surplus: 7 by 3,

    /// A capture that beats beta by this much in a shallow search ends the node.
    probcut: 147 by 45,
    probcut_when_improving: 31 by 25,
    /// So does a shallower TT value that beats it by this much.
    table_probcut: 226 by 80,

    /// The moves tried before the remaining quiet ones are dropped, as a weight. Twice as many are tried when improving.
    late_moves: 312 by 90,
    late_moves_per_depth_squared: 74 by 20,
    /// A quiet move is dropped this far below alpha.
    futility: 118 by 45,
    futility_per_depth: 63 by 25,
    capture_futility: 179 by 70,
    capture_futility_per_depth: 131 by 50,
    /// A quiet move is dropped when its history is this far below zero.
    poor_history_per_depth: 4398 by 1500,
    /// The most material that a move may lose at once and still be searched.
    quiet_loss_per_depth_squared: 23 by 8,
    noisy_loss_per_depth: 91 by 28,
    noisy_loss_per_history: 2 by 1.5,
    loss_when_check: 171 by 140,

    /// The TT move is extended if every other is this far behind it, as a weight.
    singular_per_depth: 128 by 40,
    singular_depth: 6 by 1,
    /// It is extended twice if they are this much further behind.
    doubly_singular: 16 by 9,
    triply_singular: 56 by 35,
    /// Nearer the leaves, it is extended if it reached beta though the evaluation is this far below.
    surprising_cutoff: 26 by 25,
    /// A node in check is extended up to this depth.
    check_extension_depth: 2 by 3,

    quiet_reduction: 908 by 300,
    /// The weight of the logarithms of the depth and the move's place.
    quiet_reduction_slope: 116 by 22,
    noisy_reduction: 61 by 300,
    noisy_reduction_slope: 87 by 25,
    reduction_per_quiet_history: 10 by 4,
    reduction_per_noisy_history: 12 by 6,
    reduction_when_cut_node: 1385 by 500,
    reduction_when_not_improving: 838 by 350,
    reduction_when_tt_move_is_noisy: 754 by 400,
    reduction_when_many_cutoffs: 810 by 400,
    relief_when_pv: 742 by 400,
    relief_when_was_pv: 702 by 400,
    relief_when_check: 1189 by 550,
    relief_when_tt_is_deep: 587 by 350,
    /// For each unit of the evaluation's correction.
    relief_per_correction: 6 by 4,
    /// A reduced move that beats the best by this much is confirmed a half-move deeper.
    deeper_confirmation: 47 by 18,
    /// One that beats it by less than this is confirmed a half-move shallower.
    shallower_confirmation: 7 by 5,

    /// In quiescence, a capture that wins nothing is tried only this near to alpha.
    quiescence_futility: 131 by 50,
    /// The captures tried there, apart from those that take back.
    quiescence_moves: 3 by 1,
    /// The weight by which a value above beta is drawn back to it, there and in the main search.
    quiescence_doubt: 61 by 28,
    cutoff_doubt: 121 by 70,

    /// Added to the history of a check from a square that is not attacked.
    safe_check: 11888 by 4500,
    /// A capture is tried early if it loses no more than this weight of its score.
    sound_capture_per_score: 3 by 2,
    butterfly_weight: 125 by 40,
    last_move_weight: 123 by 40,
    second_last_move_weight: 119 by 40,
    fourth_last_move_weight: 47 by 35,
    pawn_history_weight: 82 by 45,

    bonus_per_depth: 305 by 90,
    bonus_limit: 2434 by 700,
    penalty_per_depth: 290 by 90,
    penalty_limit: 2042 by 700,
    /// The weight of the bonus for a move that nothing answered.
    unanswered: 58 by 35,
    unanswered_when_expected_to_be: 70 by 40,
    unanswered_when_worse_than_it_looked: 52 by 45,
    /// The weight of the bonus for a reduced move that a full search confirmed, or its penalty if not.
    confirmed: 75 by 55,
    /// About what the evaluation gives for having the move, and so what a quiet move seems to lose.
    tempo: 45 by 20,
    /// For each unit by which a quiet move raised the mover's evaluation.
    evaluation_bonus: 6 by 3,

    pawn_correction: 33 by 16,
    piece_correction: 41 by 16,
    move_correction: 49 by 18,
    correction_rate: 258 by 100,

    /// The weight of a move's share of the clock.
    time: 148 by 30,
    /// Less for each iteration that the best move has lasted.
    time_per_stable_iteration: 9 by 3,
    /// Less by the share of the nodes that it took.
    time_per_node_share: 179 by 22,
    /// More for each pawn that its value has fallen.
    time_per_fall: 228 by 170,
}

/// A margin that no evaluation reaches.
const NEVER: i32 = 5000;

impl Margins {
    /// For a short search whose verdict is shown or acted on, as in a review and at the levels. The tuned margins dismiss
    /// many sacrifices until the search is deep.
    pub const WARY: Margins = Margins {
        razoring_per_depth_squared: NEVER,
        probcut: NEVER,
        table_probcut: NEVER,
        reverse_futility_per_depth_squared: 25,
        loss_when_check: 500,
        relief_when_check: 3000,
        ..Margins::TUNED
    };

    #[inline]
    pub fn late_move_reduction(&self, depth: i32, moves_tried: i32, is_quiet: bool) -> i32 {
        // 256 times the base-2 logarithm, straight between powers of two: the same on every processor.
        const LOGARITHMS: [i32; 64] = {
            let (mut table, mut n) = ([0; 64], 1_i32);
            while n < 64 {
                table[n as usize] = (n.ilog2() as i32 - 1) * 256 + (n << 8 >> n.ilog2());
                n += 1;
            }
            table
        };
        let product = (LOGARITHMS[depth.clamp(0, 63) as usize] * LOGARITHMS[moves_tried.clamp(0, 63) as usize]) >> 8;
        if is_quiet {
            self.quiet_reduction + weighted(product, self.quiet_reduction_slope)
        } else {
            self.noisy_reduction + weighted(product, self.noisy_reduction_slope)
        }
    }

    pub fn history_bonus(&self, depth: i32) -> i32 {
        (self.bonus_per_depth * (2 * depth - 1) / 2).min(self.bonus_limit)
    }

    pub fn history_penalty(&self, depth: i32) -> i32 {
        -(self.penalty_per_depth * (2 * depth - 1) / 2).min(self.penalty_limit)
    }
}
