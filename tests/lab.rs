//! `touchmove-lab` on small jobs. The project's own engine stands in for Stockfish.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

const ENGINE: &str = env!("CARGO_BIN_EXE_touchmove-cli");

/// The output, or the error. `{}` in an argument is the engine.
fn lab(folder: &Path, arguments: &str) -> Result<String, String> {
    let arguments = arguments.split(' ').map(|argument| argument.replace("{}", ENGINE));
    let output =
        Command::new(env!("CARGO_BIN_EXE_touchmove-lab")).current_dir(folder).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// Each number that follows `words`.
fn numbers_after(text: &str, words: &str) -> Vec<f64> {
    let number = |rest: &str| rest.split(|c: char| !c.is_ascii_digit() && c != '.').next().unwrap().parse().unwrap();
    text.split(words).skip(1).map(number).collect()
}

#[test]
fn a_lost_shard_is_made_again_and_training_learns_and_resumes() {
    let folder = TempDir::new().unwrap();
    let (run, read) =
        (|arguments: &str| lab(folder.path(), arguments), |name| fs::read(folder.path().join(name)).unwrap());
    let generate = "generate shards --shards 3 --positions 40000";
    assert!(run(generate).unwrap().starts_with("Made 3 of 3"));
    let shard = read("shards/00001.shard");
    fs::remove_file(folder.path().join("shards/00001.shard")).unwrap();
    assert!(run(generate).unwrap().starts_with("Made 1 of 3"));
    assert!(shard == read("shards/00001.shard") && shard != read("shards/00002.shard"));

    let settings = "--steps 300 --batch 256 --rate 0.003 --threads 2";
    run(&format!("train shards whole {settings}")).unwrap();
    let parts = run(&format!("train shards parts {settings} --pause-at 1")).unwrap()
        + &run(&format!("train shards parts {settings}")).unwrap();
    let losses = numbers_after(&parts, "kept out ");
    assert!(losses.len() == 2 && losses[1] < 0.8 * losses[0], "{parts}");
    assert!(read("whole") == read("parts"));
    assert_eq!(read("whole").len(), include_bytes!("../src/engine/eval/network.bin").len());

    run("train shards copy --from whole --steps 1 --batch 1 --rate 0").unwrap();
    assert!(read("copy") == read("whole"));
    assert!(run("train shards other --from shards/00000.shard").unwrap_err().contains("is not a network"));

    assert!(run("train shards parts --steps 201").unwrap_err().contains("other data or settings"));
    fs::write(folder.path().join("shards/00001.shard"), &shard[..shard.len() - 1]).unwrap();
    assert!(run("train shards other").unwrap_err().contains("00001.shard is not a whole shard"));
    assert!(run("generate more --shards 1 --stockfish absent").unwrap_err().contains("cannot start absent"));
}

#[test]
fn the_move_choice_network_learns_games_and_levels_are_compared_with_them() {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &str| lab(folder.path(), arguments);
    let game = "[Event \"Rated Blitz game\"]\r\n[WhiteElo \"1490\"]\r\n[BlackElo \"1530\"]\r\n\r\n\
        1. e4 { [%clk 0:03:00] } 1... e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Ng5 d5 5. exd5 Nxd5 6. Nxf7 Kxf7 7. Qf3+ Kg8?? \
        8. Bxd5+ Qxd5 9. Qxd5+ Be6 10. Qxe6# 1-0\r\n\r\n";
    fs::write(folder.path().join("games.pgn"), game.repeat(16)).unwrap();
    let fitted = run("fit . model --cache cache --passes 30").unwrap();
    let chances = numbers_after(&fitted, "mean chance of ");
    assert!(chances[0] < 60.0 && chances[30] > 90.0, "{fitted}");
    assert_eq!(
        fs::read(folder.path().join("model")).unwrap().len(),
        include_bytes!("../src/engine/human/model.bin").len()
    );

    // Of the nine moves after the fifth, Kg8 is the one blunder.
    let compared = run("compare . --levels 7 --judgements judged --judge {} --depth 7").unwrap();
    assert!(compared.starts_with("level 7 (1500): 18 positions"), "{compared}");
    assert_eq!(numbers_after(&compared, "against ")[1], 11.11, "{compared}");
    assert!(run("compare . --levels 10").unwrap_err().contains("nobody in these games is rated near 2100"));

    fs::write(folder.path().join("games.pgn"), game.replace("Kg8", "Kh8")).unwrap();
    assert!(run("compare .").unwrap_err().contains("games.pgn: game 1, line 5: move 7: \"Kh8\" is not legal"));
}

#[test]
fn a_reviews_blunders_are_counted_against_a_judges() {
    let folder = TempDir::new().unwrap();
    let game = "[WhiteElo \"900\"]\n[BlackElo \"900\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n";
    fs::write(folder.path().join("games.pgn"), game).unwrap();
    let report = lab(folder.path(), "review . --judgements judged --engine {} --depth 8").unwrap();
    assert!(report.starts_with("1 games, 7 half-moves"), "{report}");
    assert_eq!(report.matches(": 1 of 1").count(), 6, "{report}");
}

#[test]
fn a_match_is_scored_for_the_first_engine_and_names_faults() {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &str| lab(folder.path(), arguments);
    assert!(run("match {},Level=1,Seed=1 {} --games 4 --nodes 1000").unwrap().starts_with("+0 =0 -4: 0.0%"));
    let recorded =
        |games| run(&format!("match {{}},Level=2 {{}},Level=2 --games {games} --nodes 1000 --record played")).unwrap();
    let played = || fs::read_to_string(folder.path().join("played")).unwrap();
    let (result, begun) = (recorded(4), played());
    assert_eq!((recorded(4), played()), (result, begun.clone()));
    recorded(6);
    assert_eq!(played().strip_prefix(&begun).unwrap().matches('\n').count(), 2);
    assert!(run("match {} {},Colour=red").unwrap_err().contains("has no option \"Colour\""));
    if cfg!(unix) {
        let result =
            lab(env!("CARGO_MANIFEST_DIR").as_ref(), "match {} tests/engines/dies --games 2 --nodes 1").unwrap();
        assert!(result.starts_with("fault: tests/engines/dies: its program ended") && result.ends_with("2 faults\n"));
    }
}

#[test]
fn tuning_follows_the_recorded_winners_and_plays_no_game_twice() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("book"), "6k1/5ppp/8/8/8/8/8/R3K3 w - -\n").unwrap();
    let run = |games| {
        lab(folder.path(), &format!("tune record --book book --games {games} --clock 600+0 --rate 0.02")).unwrap()
    };
    let record = || fs::read_to_string(folder.path().join("record")).unwrap();
    // White mates at once, so the pair is drawn.
    assert!(run(2).lines().all(|line| line.ends_with("0.00 steps")));

    let won = record().replace(",0]", ",2]");
    fs::write(folder.path().join("record"), &won).unwrap();
    let tuned = run(2);
    let values: [Vec<i32>; 2] =
        serde_json::from_str(&won[won.find("[[").unwrap()..won.find("\",2]").unwrap()]).unwrap();
    assert_eq!(tuned.lines().count(), values[0].len());
    for (line, (first, second)) in tuned.lines().zip(values[0].iter().zip(&values[1])) {
        assert!(line.ends_with(if first > second { "+0.04 steps" } else { "-0.04 steps" }), "{line}");
    }
    assert_eq!(record(), won);
    assert_eq!(run(4), tuned);
    assert_eq!(record().strip_prefix(&won).unwrap().matches('\n').count(), 1);
}

#[test]
fn tactics_are_counted_and_a_miss_is_named() {
    let folder = TempDir::new().unwrap();
    let mate = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
    fs::write(folder.path().join("suite"), format!("{mate} bm Ra7 Ra8#; id \"one\";\n{mate} bm Ra7; id \"two\";\n"))
        .unwrap();
    assert_eq!(
        lab(folder.path(), "tactics suite --nodes 2000").unwrap(),
        "line 2: played Ra8#, not Ra7\n1 of 2 solved\n"
    );
}

#[test]
fn puzzles_are_mined_confirmed_packed_and_verified() {
    let folder = TempDir::new().unwrap();
    let (run, read) =
        (|arguments: &str| lab(folder.path(), arguments), |name| fs::read(folder.path().join(name)).unwrap());
    let mine = "mine found --batches 2 --games 6";
    assert!(numbers_after(&run(mine).unwrap(), "Found ")[0] >= 5.0);
    let batch = read("found/00001.csv");
    fs::remove_file(folder.path().join("found/00001.csv")).unwrap();
    assert!(run(mine).unwrap().contains("in 1 of 2 batches") && batch == read("found/00001.csv"));
    assert!(run("mine found --batches 1 --games 2 --seam hard").unwrap().contains("in 1 of 1 batches"));

    assert!(
        numbers_after(&run("mine found --from 4 --batches 5 --games 100 --seam long").unwrap(), "Found ")[0] >= 2.0
    );

    let report = run("pack found packed --stockfish {} --depth 8").unwrap();
    assert!(numbers_after(&report, "Kept ")[0] >= 3.0, "{report}");
    // The answers were kept, so this engine is asked nothing.
    let dies = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engines/dies");
    assert_eq!(run(&format!("pack found again --stockfish {dies} --depth 8")).unwrap(), report);
    assert!(run("pack found again --stockfish {} --depth 8").unwrap().contains("Added 0 to"));
    assert!(read("packed") == read("again"));

    let deep = run("verify answers --sample 20 --stockfish {} --depth 10 --rivals").unwrap();
    let shallow = run("verify answers --sample 20 --stockfish {} --depth 1").unwrap();
    let agreed = |report: &str| numbers_after(report, "first choice in ")[0];
    assert!(agreed(&deep) >= 18.0 && agreed(&shallow) < agreed(&deep), "{deep}{shallow}");
}

#[test]
fn the_difficulty_model_learns_what_makes_a_rating() {
    let folder = TempDir::new().unwrap();
    let by_length = |mut puzzle: touchmove::puzzles::Puzzle| {
        puzzle.rating = Some(3000 - 200 * puzzle.moves().len() as u16);
        touchmove::puzzles::csv::Row::new("", puzzle).line()
    };
    let rows: String = touchmove::puzzles::built_in::all().step_by(5).map(by_length).collect();
    fs::write(folder.path().join("rated.csv"), rows).unwrap();
    let fitted = lab(folder.path(), "difficulty rated.csv --out model").unwrap();
    assert!(numbers_after(&fitted, "correlation ")[0] > 0.9, "{fitted}");
    assert!(lab(folder.path(), "difficulty rated.csv").unwrap().contains("correlation -"), "ours finds long ones hard");
}

#[test]
#[ignore = "needs TOUCHMOVE_DATA"]
fn the_difficulty_model_agrees_with_the_published_ratings() {
    let data = std::env::var("TOUCHMOVE_DATA").expect("TOUCHMOVE_DATA is not set");
    let report = lab(data.as_ref(), "difficulty puzzles/lichess_puzzles.csv").unwrap();
    println!("{report}");
    assert!(numbers_after(&report, "correlation ")[0] >= 0.6);
}
