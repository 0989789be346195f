//! Reviewing a whole game: a glance at every position, and longer looks where the verdict is in doubt.

use super::crew::STRETCH;
use super::judgement::loss;
use super::{Appraisal, Eval, Judgement, Review, Reviewer};
use crate::engine::Stop;
use crate::rules::Color;
use crate::rules::pgn::{NodeId, Tree};

/// One pass through the game. Nodes are in units of [`Effort::review`](super::Effort::review).
struct Look {
    /// Whether a move is wanted, by the evaluations before and after it, and its mover. The positions on both sides of it are searched.
    wants: fn(Eval, Eval, Color) -> bool,
    /// The nodes for each position of the game, which those that are searched share.
    nodes: f32,
    most_nodes: f32,
    /// The positions that one engine takes in a row.
    stretch: usize,
}

const LOOKS: [Look; 3] = [
    Look { wants: |_, _, _| true, nodes: 0.35, most_nodes: 0.35, stretch: STRETCH },
    Look { wants: is_suspect, nodes: 0.45, most_nodes: 6.0, stretch: 4 },
    Look { wants: may_be_a_blunder_or_not, nodes: 0.8, most_nodes: 6.0, stretch: 3 },
];

fn is_suspect(before: Eval, after: Eval, mover: Color) -> bool {
    Judgement::of(before, after, mover) > Some(Judgement::Inaccuracy) || loss(before, after, mover) >= 5.0
}

fn may_be_a_blunder_or_not(before: Eval, after: Eval, mover: Color) -> bool {
    (9.0..21.0).contains(&loss(before, after, mover))
}

impl Reviewer {
    /// Works back through each stretch of the game, so that what a later position turns up is known in the earlier ones. `progress`
    /// hears the share done, from 0 to 1. `None` if it was stopped, or if the engine could get no memory.
    pub fn review(&mut self, tree: &Tree, stop: &Stop, progress: &mut dyn FnMut(f32)) -> Option<Review> {
        let ids: Vec<NodeId> = tree.mainline().collect();
        let mut appraisals = vec![Appraisal { eval: Eval::EVEN, line: Vec::new() }; ids.len()];
        for (number, look) in LOOKS.iter().enumerate() {
            let is_wanted = |ply: usize| match appraisals.get(ply..ply + 2) {
                Some([before, after]) => (look.wants)(before.eval, after.eval, tree.position(ids[ply]).side_to_move()),
                _ => number == 0,
            };
            let plies: Vec<usize> =
                (0..ids.len()).rev().filter(|&ply| (ply.saturating_sub(1)..=ply).any(is_wanted)).collect();
            let share = (look.nodes * ids.len() as f32 / plies.len() as f32).min(look.most_nodes);
            let nodes = (share * self.effort.review as f32) as u64;
            let runs = plies.chunk_by(|&later, &ply| later == ply + 1);
            let stretches: Vec<&[usize]> = runs.flat_map(|run| run.chunks(look.stretch)).collect();
            let found = self.share_out(
                &stretches,
                &mut |done| progress((number as f32 + done) / LOOKS.len() as f32),
                |reviewer, ply| reviewer.appraise(&tree.history(ids[ply]), nodes, stop),
            )?;
            plies.iter().zip(found).for_each(|(&ply, appraisal)| appraisals[ply] = appraisal);
        }
        progress(1.0);
        Review::new(tree, appraisals)
    }
}
