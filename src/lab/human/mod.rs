//! Making the levels play like people, and measuring how well they do.

mod example;
pub mod fit;
mod games;
mod impressions;
