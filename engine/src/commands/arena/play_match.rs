//! `lianzhu match`: plays engines against each other.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::bail;
use indicatif::ProgressBar;
use lianzhu_arena::matches::{
    Event, Match, Openings, PlayedGame, Results, Settings, Shard, stored_seed,
};
use lianzhu_client::Spec;
use lianzhu_records::read_openings;
use lianzhu_rules::{Ending, Outcome, Rules, Side};

use super::{console, standings};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    lianzhu match --game tictactoe --games 50 -e 'algo=mcts iters=1000' -e algo=heuristic")]
pub struct Args {
    /// The game, such as tictactoe, gomoku, renju, gomoku:20x20 or 6x5x4
    #[arg(long, default_value = "tictactoe")]
    game: Rules,
    /// The games between each two engines, in pairs with colours swapped
    #[arg(long, value_name = "N", default_value_t = 50)]
    games: u64,
    /// An engine, as key=value words: name, cmd, arg, dir, proto, option.NAME, tc, or a key of go.
    /// More than two play a round robin
    #[arg(short, long = "engine", value_name = "SPEC", required = true)]
    engines: Vec<Spec>,
    /// A file of openings, or none for the empty board [default: a few random stones]
    #[arg(long, value_name = "FILE|none")]
    openings: Option<PathBuf>,
    /// The text encoding of the openings, such as gbk or cp1251 [default: as the file says, or a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<lianzhu_records::Encoding>,
    /// How many games to play at once
    #[arg(long, value_name = "C", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Decides the openings and the engines' seeds [default: the folder's; 0 for a shard; else random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The folder to store the games in. The same command on the same folder resumes
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Play only share I of N, counting from 1; `lianzhu merge` joins the folders
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Stop once a sequential test decides: elo0=E elo1=E [alpha=0.05] [beta=0.05]
    /// [model=logistic|normalized]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..=5, allow_negative_numbers = true)]
    sprt: Option<Vec<String>>,
    /// How far an engine may overrun its time [default: 1000 for movetime, 100 for tc]
    #[arg(long, value_name = "MS")]
    margin: Option<u32>,
    /// The longest wait for a move that has no time limit [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = console::seconds)]
    timeout: Option<Duration>,
    /// Leave out the line for each game, unless it was forfeited
    #[arg(short, long)]
    quiet: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let settings = settings(&args)?;
    let reporter = Reporter {
        names: settings.names(),
        bar: console::progress_bar("games"),
        quiet: args.quiet,
        start: OnceLock::new(),
    };
    let contest = Match { settings, concurrency: args.concurrency.into(), folder: args.out };
    let results = contest.run(&console::launch()?, &|event| reporter.report(event));
    reporter.bar.finish_and_clear();
    let results = results?;
    reporter.report_speed(&results);
    standings::print(&results, args.json)?;
    match contest.folder {
        _ if results.is_complete() => Ok(()),
        Some(_) => bail!("interrupted: the same command resumes the match"),
        None => bail!("interrupted: only a match with --out can be resumed"),
    }
}

fn settings(args: &Args) -> anyhow::Result<Settings> {
    let sprt = args.sprt.as_ref().map(|words| {
        let test = words.join(" ").parse();
        test.unwrap_or_else(|cause| console::wrong_usage(format_args!("--sprt: {cause}")))
    });
    // Shards on different machines must agree without talking.
    let seed = args.seed.or_else(|| stored_seed(args.out.as_ref()?)).or(args.shard.map(|_| 0));
    let mut settings = Settings {
        seed: seed.unwrap_or_else(|| rand::random::<u32>().into()),
        shard: args.shard.unwrap_or(Shard::WHOLE),
        sprt,
        margin: args.margin.map(|margin| Duration::from_millis(margin.into())),
        timeout: args.timeout,
        ..Settings::new(args.game, args.engines.clone(), args.games)
    };
    settings.check().unwrap_or_else(|cause| console::wrong_usage(cause));
    settings.openings = openings(args.openings.as_deref(), args.game, args.encoding)?;
    Ok(settings)
}

/// What `--openings` asks for.
pub fn openings(
    file: Option<&Path>,
    rules: Rules,
    encoding: Option<lianzhu_records::Encoding>,
) -> anyhow::Result<Openings> {
    Ok(match file {
        None => Openings::Random,
        Some(path) if path == Path::new("none") => Openings::None,
        Some(path) => {
            let (openings, warnings) = read_openings(path, rules, encoding)?;
            warnings.iter().for_each(|w| console::warn(format_args!("{}: {w}", path.display())));
            Openings::List(openings)
        }
    })
}

struct Reporter {
    names: Vec<String>,
    bar: ProgressBar,
    quiet: bool,
    /// When play began, and how many games earlier runs had finished.
    start: OnceLock<(Instant, u64)>,
}

impl Reporter {
    fn report_speed(&self, results: &Results) {
        if let Some(&(start, earlier)) = self.start.get().filter(|start| start.1 < results.games) {
            let (games, seconds) = (results.games - earlier, start.elapsed().as_secs_f64());
            let speed = games as f64 / seconds;
            console::note(format_args!(
                "Played {games} in {seconds:.2} s: {speed:.1} games a second\n"
            ));
        }
    }

    fn report(&self, event: Event) {
        match event {
            Event::Resumed(_) | Event::Position { .. } => {}
            Event::IgnoredKey { engine, key } => console::warn(format_args!(
                "engine '{}' has no option for the key '{key}', which is left out",
                self.names[engine]
            )),
            Event::Started(results) => {
                if results.games > 0 {
                    let Results { games, planned, .. } = results;
                    console::note(format_args!("Resuming after {games} of {planned} games"));
                }
                self.start.get_or_init(|| (Instant::now(), results.games));
                self.bar.set_length(results.planned);
                self.advance(results);
                self.bar.reset_eta();
            }
            Event::Finished { played, results, transcript } => {
                if !self.quiet || played.forfeit().is_some() {
                    let see = transcript.map(|path| format!("; see {}", path.display()));
                    let line = self.line(played) + &see.unwrap_or_default();
                    self.bar.suspend(|| console::note(line));
                }
                self.advance(results);
            }
        }
    }

    fn advance(&self, results: &Results) {
        if !self.bar.is_hidden() {
            let llr = results.sprt.map(|sprt| format!("  LLR {:.2}", sprt.llr)).unwrap_or_default();
            self.bar.set_message(standings::tally(results.engines[0].total()) + &llr);
            self.bar.set_position(results.games);
        }
    }

    fn line(&self, played: &PlayedGame) -> String {
        let PlayedGame { fixture, referee, .. } = played;
        let [black, white] = fixture.by_side(referee.turns()).0.map(|engine| &self.names[engine]);
        let result = match referee.outcome() {
            Some(Outcome::Win(Side::Black)) => "1-0",
            Some(Outcome::Win(Side::White)) => "0-1",
            _ => "draw",
        };
        let moves = referee.game().moves().len();
        let how = match referee.game().ending() {
            Some(Ending::Foul(foul)) => format!(", Black fouls: {foul}"),
            Some(Ending::TwoPasses) => ", both pass".to_owned(),
            _ => played.forfeit_note().map(|note| format!(", {note}")).unwrap_or_default(),
        };
        format!("Game {}: {black} vs {white}: {result} in {moves} moves{how}", fixture.number)
    }
}
