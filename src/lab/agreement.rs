//! `touchmove-lab review`: how well a review's blunders agree with those another engine finds.

use std::path::PathBuf;
use std::time::Instant;

use super::human::games::{self, Part, RatedGame};
use super::judge::Judge;
use super::{Result, work};
use crate::engine::Stop;
use crate::engine::external::External;
use crate::puzzles::mistakes_in;
use crate::rules::Color;
use crate::rules::pgn::Scoresheet;
use crate::study::{Appraisal, Effort, Judgement, Review, Reviewer};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of PGN files of rated games
    games: PathBuf,
    /// The file that keeps the judge's answers
    #[arg(long, value_name = "FILE")]
    judgements: PathBuf,
    /// The judging UCI engine
    #[arg(long, default_value = "stockfish")]
    engine: PathBuf,
    #[arg(long, default_value_t = 14)]
    depth: u32,
    #[arg(long, value_enum, default_value_t = Part::Test)]
    part: Part,
    /// How many games, spread evenly over the part
    #[arg(long, default_value_t = 100)]
    count: usize,
    /// The review's nodes for each position
    #[arg(long, default_value_t = Effort::default().review)]
    nodes: u64,
    #[arg(long, default_value_t = work::cores())]
    threads: usize,
}

/// One game as both saw it.
struct Pair {
    own: Review,
    judges: Review,
    seconds: f64,
    /// The review's blunders that did not become puzzles.
    left_out: usize,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut games = games::read(&arguments.games)?;
    games.retain(|game| game.part == arguments.part);
    let count = arguments.count.clamp(1, games.len().max(1));
    let chosen: Vec<&RatedGame> = (0..count).filter_map(|index| games.get(index * games.len() / count)).collect();
    let (judge, bar) = (Judge::open(&arguments.judgements, arguments.depth)?, work::progress(chosen.len(), "games"));
    let effort = Effort { review: arguments.nodes, ..Effort::default() };
    let worker = || Ok((Reviewer::new(effort).with_threads(1), External::new(&arguments.engine)));
    let pairs = work::parallel_map(&chosen, arguments.threads, worker, |(reviewer, engine), game| {
        let (tree, started) = (Scoresheet::of(&game.history).tree, Instant::now());
        let own = reviewer.review(&tree, &Stop::new(), &mut |_| {}).ok_or("the review failed")?;
        let seconds = started.elapsed().as_secs_f64();
        engine.new_game();
        let appraisals: Result<Vec<Appraisal>> =
            tree.mainline().map(|id| judge.appraise(engine, &tree.history(id))).collect();
        let mut left_out = 0;
        for side in Color::ALL {
            left_out += mistakes_in(&tree, &own, side, effort, &Stop::new())?.1.len();
        }
        bar.inc(1);
        Ok(Pair {
            own,
            judges: Review::new(&tree, appraisals?).ok_or("the judge skipped a position")?,
            seconds,
            left_out,
        })
    })?;
    bar.finish_and_clear();
    report(&pairs);
    Ok(())
}

fn report(pairs: &[Pair]) {
    let moves = || pairs.iter().flat_map(|pair| (0..pair.own.steps().len()).map(move |ply| (pair, ply)));
    let judgements: Vec<_> = moves().map(|(pair, ply)| (pair.own.judgement(ply), pair.judges.judgement(ply))).collect();
    let share = |what: &str, others: Vec<Option<Judgement>>, least: Judgement| {
        let count = others.iter().filter(|&&other| other >= Some(least)).count();
        println!("{what}: {count} of {} ({:.1}%)", others.len(), 100.0 * count as f64 / others.len().max(1) as f64);
    };
    let blunder = Some(Judgement::Blunder);
    let own_judgements = || judgements.iter().filter(|(_, judges)| *judges == blunder).map(|&(own, _)| own).collect();
    println!("{} games, {} half-moves", pairs.len(), judgements.len());
    share("The judge's blunders that the review flags", own_judgements(), Judgement::Inaccuracy);
    share("  as a mistake or a blunder", own_judgements(), Judgement::Mistake);
    share("  as a blunder", own_judgements(), Judgement::Blunder);
    let reference_judgements =
        judgements.iter().filter(|(own, _)| *own == blunder).map(|&(_, judges)| judges).collect();
    share("The review's blunders that are at least mistakes to the judge", reference_judgements, Judgement::Mistake);

    let both = moves().filter_map(|(pair, ply)| {
        let [own, judges] = [&pair.own, &pair.judges].map(|it| it.appraisal(ply)?.eval.centipawns(Color::White));
        own.zip(judges).filter(|(own, judges)| (200..=800).contains(&(own + judges).abs()))
    });
    let (own, judges) = both.fold((0, 0), |(ours, theirs), (own, judges)| (ours + own.abs(), theirs + judges.abs()));
    println!("Between one and four pawns, its scores are {:.2} of the judge's", f64::from(own) / f64::from(judges));

    let mistakes = moves().filter_map(|(pair, ply)| pair.own.mistake(ply));
    let causes: Vec<bool> = mistakes.filter(|it| Some(it.judgement) == blunder).map(|it| it.cause.is_some()).collect();
    println!("The review's blunders with a cause: {} of {}", causes.iter().filter(|&&it| it).count(), causes.len());
    let left_out: usize = pairs.iter().map(|pair| pair.left_out).sum();
    println!("  that become puzzles: {} of {}", causes.len() - left_out, causes.len());
    let seconds: f64 = pairs.iter().map(|pair| pair.seconds).sum();
    println!("Seconds for 40 moves: {:.2}", seconds / (judgements.len() + pairs.len()) as f64 * 81.0);
}
