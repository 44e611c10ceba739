//! `lianzhu library games`, `openings` and `players`.

use lianzhu_library::{Date, Filter, GameResult, Kind, Library, OpeningResults, Summary};
use lianzhu_records::result_value;
use lianzhu_rules::{NamedOpening, OpeningRule, Side};
use serde_json::{Value, json};

use super::columns::table;
use super::position::Position;
use super::show::{with_tally, words};
use super::{Report, counted};

#[derive(clap::Args)]
pub struct GamesArgs {
    #[command(flatten)]
    search: Search,
    /// game, study, database, position (your notes) or analysis
    #[arg(long, default_value = "game")]
    kind: Kind,
    /// Put the latest played first, rather than the latest added
    #[arg(long)]
    by_date: bool,
    /// List at most this many
    #[arg(long, value_name = "N", default_value_t = 50)]
    limit: usize,
    /// Leave out this many at the start
    #[arg(long, value_name = "N", default_value_t = 0)]
    offset: usize,
    /// Print all that are found as SGF, instead of a list
    #[arg(long, conflicts_with_all = ["limit", "offset", "by_date"])]
    sgf: bool,
}

#[derive(clap::Args)]
pub struct OpeningsArgs {
    #[command(flatten)]
    search: Search,
    /// List at most this many
    #[arg(long, value_name = "N", default_value_t = 50)]
    limit: usize,
}

#[derive(clap::Args)]
pub struct PlayersArgs {
    /// List at most this many
    #[arg(long, value_name = "N", default_value_t = 50)]
    limit: usize,
}

#[derive(clap::Args)]
struct Search {
    /// A player's name, or part of one
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The colour that the player ended up with
    #[arg(long, value_enum)]
    side: Option<Colour>,
    /// Part of the event's name
    #[arg(long, value_name = "TEXT")]
    event: Option<String>,
    /// Part of a comment
    #[arg(long, value_name = "TEXT")]
    comment: Option<String>,
    /// The first year, month or day, as in 2020, 2020-05 or 2020-05-17
    #[arg(long, value_name = "DATE")]
    since: Option<Date>,
    /// The last
    #[arg(long, value_name = "DATE")]
    until: Option<Date>,
    /// The opening rule, such as swap2 or taraguchi10
    #[arg(long, value_name = "RULE")]
    opening_rule: Option<OpeningRule>,
    /// One of the 26 openings, by its code or name, such as D4 or Kagetsu
    #[arg(long, value_name = "NAME", value_parser = named_opening)]
    opening: Option<NamedOpening>,
    /// Who won. won and lost are the player's
    #[arg(long, value_enum)]
    result: Option<Ending>,
    #[command(flatten)]
    position: Position,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Colour {
    Black,
    White,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Ending {
    Black,
    White,
    Draw,
    Unknown,
    Won,
    Lost,
}

fn named_opening(text: &str) -> Result<NamedOpening, &'static str> {
    let is_named = |opening: &NamedOpening| {
        let names = [opening.code(), opening.romaji(), opening.chinese()];
        names.iter().any(|name| name.eq_ignore_ascii_case(text.trim()))
    };
    NamedOpening::ALL.into_iter().find(is_named).ok_or("expected D1 to D13, I1 to I13, or a name")
}

impl Search {
    fn filter(self, library: &Library) -> anyhow::Result<Filter> {
        let position = self.position.is_given().then(|| self.position.game(library)).transpose()?;
        Ok(Filter {
            player: self.player.unwrap_or_default(),
            side: self.side.map(|colour| Side::BOTH[colour as usize]),
            event: self.event.unwrap_or_default(),
            comment: self.comment.unwrap_or_default(),
            from: self.since,
            to: self.until,
            rules: self.position.game.filter(|_| position.is_none()),
            opening_rule: self.opening_rule,
            opening: self.opening,
            result: self.result.map(|ending| match ending {
                Ending::Black => GameResult::BlackWon,
                Ending::White => GameResult::WhiteWon,
                Ending::Draw => GameResult::Draw,
                Ending::Unknown => GameResult::Unknown,
                Ending::Won => GameResult::PlayerWon,
                Ending::Lost => GameResult::PlayerLost,
            }),
            position,
            ..Filter::default()
        })
    }
}

pub fn games(args: GamesArgs, library: &Library) -> anyhow::Result<Report> {
    let filter = Filter { kind: args.kind, by_date: args.by_date, ..args.search.filter(library)? };
    if args.sgf {
        return Ok(Report::of_sgf(library.export_sgf(&filter)?));
    }
    let page = library.search(&filter, args.offset, args.limit)?;
    let rows: Vec<_> = page.records.iter().map(game_row).collect();
    let headings =
        [">Id", "Date", "Black", "White", "Result", ">Moves", "Game", "Opening", "Event", "Name"];
    let mut text = table(headings, &rows);
    if page.total > rows.len() as u64 {
        text += &format!("{} of ", rows.len());
    }
    text += &format!("{}\n", counted(page.total, &args.kind.to_string()));
    let records: Value = page.records.iter().map(game_document).collect();
    Ok(Report { text, json: json!({ "total": page.total, "games": records }) })
}

fn game_row(record: &Summary) -> [String; 10] {
    let game = match record.opening_rule {
        OpeningRule::None => record.rules.to_string(),
        rule => format!("{}, {rule}", record.rules),
    };
    [
        record.id.0.to_string(),
        record.date.clone(),
        record.black.clone(),
        record.white.clone(),
        record.outcome.map(result_value).unwrap_or_default().replace('0', "draw"),
        record.moves.to_string(),
        game,
        record.opening.map(opening_name).unwrap_or_default(),
        record.event.clone(),
        record.name.clone(),
    ]
}

fn game_document(record: &Summary) -> Value {
    let known = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    json!({
        "id": record.id,
        "kind": record.kind.to_string(),
        "game": record.rules.to_string(),
        "name": known(&record.name),
        "black": known(&record.black),
        "white": known(&record.white),
        "event": known(&record.event),
        "date": known(&record.date),
        "result": record.outcome.map(result_value),
        "opening_rule": record.opening_rule.to_string(),
        "opening": record.opening.map(NamedOpening::code),
        "moves": record.moves,
    })
}

fn opening_name(opening: NamedOpening) -> String {
    format!("{} {}", opening.code(), opening.romaji())
}

pub fn openings(args: OpeningsArgs, library: &Library) -> anyhow::Result<Report> {
    let filter = args.search.filter(library)?;
    let mut openings = library.openings(&filter)?;
    openings.truncate(args.limit);
    let row = |opening: &OpeningResults| {
        [
            words(opening.position.moves()).join(" "),
            opening.name.map(opening_name).unwrap_or_default(),
            opening.position.rules().to_string(),
            opening.tally.games.to_string(),
            opening.wins.to_string(),
            opening.losses.to_string(),
            opening.tally.draws.to_string(),
        ]
    };
    let document = |opening: &OpeningResults| {
        let rest = json!({
            "moves": words(opening.position.moves()),
            "opening": opening.name.map(NamedOpening::code),
            "game": opening.position.rules().to_string(),
            "wins": opening.wins,
            "losses": opening.losses,
        });
        with_tally(opening.tally, rest)
    };
    let is_for_black = filter.player.is_empty() && filter.side.is_none();
    let [won, lost] = if is_for_black { [">Black", ">White"] } else { [">Won", ">Lost"] };
    let rows: Vec<_> = openings.iter().map(row).collect();
    Ok(Report {
        text: table(["Moves", "Opening", "Game", ">Games", won, lost, ">Drawn"], &rows),
        json: json!({ "openings": openings.iter().map(document).collect::<Value>() }),
    })
}

pub fn players(args: &PlayersArgs, library: &Library) -> anyhow::Result<Report> {
    let players = library.players(args.limit)?;
    let rows: Vec<_> = players.iter().map(|it| [it.0.clone(), it.1.to_string()]).collect();
    let list: Value = players.iter().map(|it| json!({ "name": it.0, "games": it.1 })).collect();
    Ok(Report { text: table(["Player", ">Games"], &rows), json: json!({ "players": list }) })
}
