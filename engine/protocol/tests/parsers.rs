//! Every line that is written reads back as it was, and no text makes a parser panic.

use lianzhu_client::{Protocol, Spec};
use lianzhu_protocol::gomocup::{self, Owner, Xy};
use lianzhu_protocol::{
    Command, Dialect, EngineOption, Go, Info, Key, LineReader, MAX_LINE, OptionKind, Position,
    Query, Reply,
};
use lianzhu_rules::{
    Action, Bound, Move, Offer, OpeningRule, Point, ResultSource, Rules, Score, SearchStep,
    StepKind, TraceDetail, TraceNode, ValueSource, Verdict, Weighed,
};
use proptest::collection::vec;
use proptest::option::of;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use strum::VariantArray;

const DIALECTS: [Dialect; 3] = [Dialect::Uci, Dialect::Ugi, Dialect::CuteChess];

fn a_move() -> impl Strategy<Value = Move> {
    of((0..26u8, 0..26u8)).prop_map(|at| at.map_or(Move::Pass, |(c, r)| Point::new(c, r).into()))
}

fn action() -> impl Strategy<Value = Action> {
    let points = vec((0..26u8, 0..26u8).prop_map(|(col, row)| Point::new(col, row)), 1..=12);
    prop_oneof![
        a_move().prop_map(Action::Play),
        select(vec![Action::Swap, Action::Keep, Action::More]),
        any::<u8>().prop_map(Action::Declare),
        points.prop_map(|points| Action::Offer(Offer::new(&points).unwrap())),
    ]
}

/// Words that are no keyword, since each holds a digit.
fn words() -> impl Strategy<Value = String> {
    "[a-zA-Z珠]{1,6}[0-9]( [a-z/=]{1,5}[0-9]){0,2}"
}

fn go() -> impl Strategy<Value = Go> {
    let text =
        prop_oneof![any::<i64>().prop_map(|n| n.to_string()), "true|false|[0-9]{1,4}(\\.5)?"];
    (vec((select(Key::VARIANTS), text), 0..12), any::<bool>(), vec(a_move(), 0..4)).prop_map(
        |(pairs, infinite, searchmoves)| {
            let mut go = Go { infinite, searchmoves, ..Go::default() };
            // A value that does not suit its key changes nothing.
            pairs.iter().for_each(|(key, text)| _ = go.set(key.name(), text));
            go
        },
    )
}

fn command() -> impl Strategy<Value = Command> {
    let game = of((3..27u32, 5..27u32).prop_map(|(w, h)| Rules::RENJU.resized(w, h).unwrap()));
    let fen = of("[xo1-9/]{1,20} [xo]");
    prop_oneof![
        select(vec![Command::IsReady, Command::NewGame, Command::Stop, Command::Quit]),
        select(vec![Command::Hello(Dialect::Ugi), Command::Show, Command::Eval, Command::Help]),
        select(Query::VARIANTS).prop_map(Command::Query),
        (words(), of(words())).prop_map(|(name, value)| Command::SetOption {
            name,
            value: value.unwrap_or_default()
        }),
        (game, of(select(OpeningRule::ALL)), fen, vec(action(), 0..9)).prop_map(
            |(game, opening, fen, moves)| Command::Position(Position { game, opening, fen, moves })
        ),
        go().prop_map(|go| Command::Go(Box::new(go))),
    ]
}

fn info() -> impl Strategy<Value = Info> {
    let score = prop_oneof![
        any::<i32>().prop_map(Score::Estimate),
        (0..1u32 << 30).prop_map(|moves| Score::Win(2 * moves + 1)),
        (0..1u32 << 30).prop_map(|moves| Score::Loss(2 * moves)),
    ];
    let numbers = any::<([Option<u32>; 3], [Option<u64>; 6])>();
    (
        numbers,
        of(score),
        of(select(&[Verdict::Loss, Verdict::Draw, Verdict::Win])),
        vec(a_move(), 0..5),
    )
        .prop_map(
            |(
                ([depth, multipv, winrate], [nodes, nps, time, iters, visits, cutoffs]),
                score,
                proven,
                pv,
            )| {
                Info {
                    depth,
                    multipv,
                    score,
                    nodes,
                    nps,
                    time,
                    iters,
                    visits,
                    cutoffs,
                    winrate,
                    proven,
                    pv,
                }
            },
        )
}

fn value() -> impl Strategy<Value = Score> {
    let plies = prop_oneof![any::<u32>().prop_map(Score::Win), any::<u32>().prop_map(Score::Loss)];
    prop_oneof![any::<i32>().prop_map(Score::Estimate), plies, Just(Score::Draw)]
}

fn decimal() -> impl Strategy<Value = f64> {
    (0..10_000).prop_map(|n| f64::from(n) / 10_000.0)
}

fn node() -> impl Strategy<Value = TraceNode> {
    let detail = prop_oneof![
        of(value()).prop_map(|value| TraceDetail::Minimax { value }),
        (
            of((value(), select(&[Bound::Exact, Bound::Lower, Bound::Upper]))),
            of(value()),
            of(value()),
            vec(a_move(), 0..3),
            any::<bool>()
        )
            .prop_map(|(value, alpha, beta, pruned, from_table)| {
                TraceDetail::AlphaBeta { value, alpha, beta, pruned, from_table }
            }),
        (
            any::<u64>(),
            decimal(),
            decimal(),
            of(select(&[Verdict::Loss, Verdict::Draw, Verdict::Win]))
        )
            .prop_map(|(visits, win_rate, exploration, proven)| {
                TraceDetail::Mcts { visits, win_rate, exploration, proven }
            }),
    ];
    (of((any::<usize>(), a_move())), detail).prop_map(|(from, detail)| TraceNode { from, detail })
}

fn step() -> impl Strategy<Value = SearchStep> {
    use ValueSource::{Children, Evaluator, Rules, Table};
    let bound = select(&[Bound::Exact, Bound::Lower, Bound::Upper]);
    let weighed = (a_move(), decimal(), decimal());
    let weighed = weighed.prop_map(|(next, mean, bonus)| Weighed { next, mean: -mean, bonus });
    let source = prop_oneof![
        select(vec![ResultSource::Proof, ResultSource::Network]),
        vec(a_move(), 0..4).prop_map(ResultSource::Playout),
    ];
    let kind = prop_oneof![
        select(vec![StepKind::Enter, StepKind::Iteration]),
        (value(), bound, select(&[Rules, Evaluator, Table, Children]))
            .prop_map(|(value, bound, by)| StepKind::Return { value, bound, by }),
        (value(), of(value()), of(value())).prop_map(|(best, alpha, beta)| StepKind::Update {
            best,
            alpha,
            beta
        }),
        any::<usize>().prop_map(|because| StepKind::Cutoff { because }),
        (a_move(), vec(weighed, 0..4))
            .prop_map(|(chosen, among)| StepKind::Select { chosen, among }),
        of(decimal()).prop_map(|prior| StepKind::Expand { prior }),
        (decimal(), source).prop_map(|(result, by)| StepKind::Judge { result, by }),
        (any::<u64>(), decimal(), of(select(&[Verdict::Loss, Verdict::Win])))
            .prop_map(|(visits, mean, proven)| StepKind::Backup { visits, mean, proven }),
    ];
    (any::<usize>(), kind).prop_map(|(node, kind)| SearchStep { node, kind })
}

fn reply() -> impl Strategy<Value = Reply> {
    let kind = prop_oneof![
        any::<bool>().prop_map(|default| OptionKind::Check { default }),
        (-9..9i64).prop_map(|default| OptionKind::Spin { default, min: -9, max: i64::MAX }),
        (words(), vec(words(), 0..3))
            .prop_map(|(default, choices)| OptionKind::Combo { default, choices }),
        of(words()).prop_map(|text| OptionKind::String { default: text.unwrap_or_default() }),
        Just(OptionKind::Button),
    ];
    prop_oneof![
        select(vec![Reply::HelloOk, Reply::ReadyOk, Reply::TreeSize { nodes: 7, complete: true }]),
        words().prop_map(|value| Reply::Id { key: "name".to_owned(), value }),
        (words(), kind).prop_map(|(name, kind)| Reply::Option(EngineOption { name, kind })),
        info().prop_map(Reply::Info),
        words().prop_map(Reply::Message),
        words().prop_map(Reply::Error),
        words().prop_map(Reply::Response),
        (any::<usize>(), node()).prop_map(|(id, node)| Reply::TreeNode(id, node)),
        any::<(usize, bool)>().prop_map(|(steps, complete)| Reply::TreeSteps { steps, complete }),
        step().prop_map(Reply::TreeStep),
        of(action()).prop_map(Reply::BestMove),
    ]
}

fn gomocup_command() -> impl Strategy<Value = gomocup::Command> {
    use gomocup::Command::*;
    let xy = || any::<(i64, i64)>().prop_map(|(x, y)| Xy(x, y));
    prop_oneof![
        select(vec![Restart, Begin, Board, Swap2Board, Done, About, End]),
        select(vec![YxBoard, YxStop, YxHashClear, YxShowInfo, YxShowForbid, YxNBest(3)]),
        any::<(u32, Option<u32>)>().prop_map(|(first, second)| Start(first, second)),
        any::<(u32, u32)>().prop_map(|(width, height)| RectStart(width, height)),
        xy().prop_map(Turn),
        xy().prop_map(TakeBack),
        (xy(), of(select(vec![Owner::Own, Owner::Opponent])))
            .prop_map(|(xy, owner)| Stone(xy, owner)),
        words().prop_map(|value| Info("folder".to_owned(), value)),
    ]
}

fn gomocup_reply() -> impl Strategy<Value = gomocup::Reply> {
    use gomocup::Reply;
    let xy = || (0..26i64, 0..26i64).prop_map(|(x, y)| Xy(x, y));
    prop_oneof![
        Just(Reply::Ok),
        xy().prop_map(Reply::Move),
        vec(xy(), 0..4).prop_map(Reply::Forbid),
        vec(("[a-z]{1,7}", "[a-z, =]{0,9}"), 1..4).prop_map(Reply::About),
        words().prop_map(Reply::Message),
        words().prop_map(Reply::Error),
    ]
}

fn spec() -> impl Strategy<Value = Spec> {
    let text = || "[ -~珠]{1,12}";
    let program = (of(text()), of(text()), vec("[ -~\n]{0,8}", 0..3), of(text()));
    let tc =
        of("[1-9][0-9]{0,3}(\\.[0-9]{1,3})?\\+0\\.[0-9]{1,3}".prop_map(|tc| tc.parse().unwrap()));
    (
        program,
        select(&[Protocol::Uci, Protocol::Ugi, Protocol::Gomocup]),
        vec(("[A-Za-z ]{1,9}", text()), 0..3),
        tc,
        go(),
    )
        .prop_map(|((name, cmd, args, dir), proto, options, tc, go)| {
            let go =
                Go { infinite: false, other: vec![("style".to_owned(), "a b".to_owned())], ..go };
            Spec { name, cmd, args, dir, proto, options, tc, opening: None, go }
        })
}

/// The words of good lines, shuffled, and then cut anywhere.
fn mangled() -> impl Strategy<Value = String> {
    let line = prop_oneof![
        command().prop_map(|line| line.to_string()),
        reply().prop_map(|line| line.to_string()),
        gomocup_command().prop_map(|line| line.to_string()),
        gomocup_reply().prop_map(|line| line.to_string()),
        spec().prop_map(|line| line.to_string()),
    ];
    let words = line.prop_map(|line| line.split(' ').map(str::to_owned).collect::<Vec<_>>());
    (words, vec(any::<(usize, usize)>(), 0..4), 0..200usize).prop_map(
        |(mut words, swaps, length)| {
            let count = words.len();
            swaps.into_iter().for_each(|(a, b)| words.swap(a % count, b % count));
            words.join(" ").chars().take(length).collect()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn commands_read_back_in_every_dialect(command in command(), dialect in select(&DIALECTS)) {
        prop_assert_eq!(command.worded(dialect).to_string().parse(), Ok(command.clone()));
    }

    #[test]
    fn replies_read_back_in_every_dialect(reply in reply(), dialect in select(&DIALECTS)) {
        prop_assert_eq!(Reply::read(&reply.worded(dialect).to_string(), dialect), Ok(reply.clone()));
    }

    #[test]
    fn gomocup_lines_read_back(command in gomocup_command(), reply in gomocup_reply()) {
        prop_assert_eq!(command.to_string().parse(), Ok(command));
        prop_assert_eq!(reply.to_string().parse(), Ok(reply));
    }

    #[test]
    fn specs_read_back(spec in spec()) {
        prop_assert_eq!(spec.to_string().parse(), Ok(spec));
    }

    #[test]
    fn a_mangled_line_is_refused_or_means_something_that_reads_back(line in mangled()) {
        if let Ok(command) = line.parse::<Command>() {
            prop_assert_eq!(command.to_string().parse(), Ok(command));
        }
        if let Ok(command) = line.parse::<gomocup::Command>() {
            prop_assert_eq!(command.to_string().parse(), Ok(command));
        }
        if let Ok(spec) = line.parse::<Spec>() {
            prop_assert_eq!(spec.to_string().parse(), Ok(spec));
        }
        let _ = (line.parse::<Reply>(), line.parse::<gomocup::Reply>());
    }
}

#[test]
fn fields_that_we_do_not_know_are_passed_over() {
    let line = "info depth 9 seldepth 12 score cp -31 upperbound wdl 1 2 3 nodes many time 5 pv h8 i9 hashfull 4";
    assert_eq!(
        line.parse::<Reply>().unwrap().to_string(),
        "info depth 9 score cp -31 time 5 pv h8 i9"
    );
    assert_eq!("bestmove h8 ponder i9".parse::<Reply>().unwrap().to_string(), "bestmove h8");
}

#[test]
fn other_peoples_options_are_put_in_order() {
    let cases = [
        ("spin min 5 max 1 default 9", "spin default 5 min 5 max 5"),
        ("combo default default var default var max", "combo default default var default var max"),
        ("string", "string default <empty>"),
    ];
    for (sent, kept) in cases {
        let reply: Reply = format!("option name A B type {sent}").parse().unwrap();
        assert_eq!(reply.to_string(), format!("option name A B type {kept}"));
    }
}

#[test]
fn a_bad_spec_names_its_fault() {
    let cases = [
        ("cmd=python3 bot.py", "'bot.py' should be key=value"),
        ("name='open", "not closed"),
        ("cmd=", "cmd= needs a value"),
        ("proto=xboard", "'xboard'"),
        ("tc=40/60", "'40/60'"),
        ("tc=-1+inf", "'-1+inf'"),
        ("depth=deep", "'deep'"),
        ("option.A='1\nquit'", "line break"),
    ];
    for (text, fault) in cases {
        let error = text.parse::<Spec>().unwrap_err().to_string();
        assert!(error.contains(fault), "{text}: {error}");
    }
}

#[test]
fn an_overlong_line_is_cut_short_and_the_next_is_whole() {
    for length in [MAX_LINE + 1, MAX_LINE + 2, MAX_LINE * 5] {
        let text = format!("{}\nnext\r\nlast", "x".repeat(length));
        let lines: Vec<_> = LineReader::new(text.as_bytes()).collect();
        assert!(lines[0].too_long && lines[0].text.len() < 100);
        assert!(lines[1..].iter().map(|line| line.text.as_str()).eq(["next", "last"]));
    }
}
