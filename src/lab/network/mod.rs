//! Making the evaluation network: labelled positions, and training on them.

pub mod generate;
mod gradient;
mod sample;
mod self_play;
mod teacher;
pub mod train;
mod weights;
