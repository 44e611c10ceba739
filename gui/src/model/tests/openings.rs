//! Games under an opening rule.

use lianzhu_rules::{Player, Rules, Side, Turns};

use super::*;
use crate::view::Mark;

const TEN: &str = "a1 a2 a3 a4 a5 a6 a7 a8 a9 a10";

fn between_people(rule: OpeningRule) -> Rig {
    Rig::playing("renju", |setup| {
        setup.players = two_people();
        setup.opening_rule = rule;
    })
}

impl Rig {
    /// Clicks points, and presses the buttons for decisions.
    fn take(&mut self, words: &str) {
        for word in words.split_whitespace() {
            match word.parse().unwrap() {
                Action::Play(next) => self.send(PlayEvent::Move(next)),
                Action::Offer(offer) => {
                    self.send(PlayEvent::BeginOffer);
                    offer.points().iter().for_each(|&it| self.send(PlayEvent::Move(it.into())));
                    self.send(PlayEvent::Offer);
                }
                decision => self.send(PlayEvent::Decide(decision)),
            }
        }
    }

    /// The engine's words, each in answer to a search of its own.
    fn hear(&mut self, words: &str) {
        for word in words.split_whitespace() {
            let (best, elapsed) = (word.parse().unwrap(), Duration::from_secs(1));
            let answer = Answer { best, lines: Vec::new(), tree: None, elapsed };
            self.send(EngineEvent::Answered(self.task().ticket, Ok(Box::new(answer))));
            self.wait(0.5);
        }
    }

    fn turns(&self) -> Turns {
        self.model.play.referee(&self.model.shared).turns().clone()
    }

    fn words(&self) -> String {
        let turns = self.turns();
        turns.history().iter().map(|(_, action)| action.to_string()).collect::<Vec<_>>().join(" ")
    }

    fn buttons(&self) -> Vec<String> {
        view::play(&self.model).choices.into_iter().map(|choice| choice.label).collect()
    }

    fn help(&self) -> String {
        view::play(&self.model).help.unwrap_or_default()
    }
}

#[test]
fn any_opening_can_be_played_taken_back_made_again_and_resumed() {
    let mut random: rand::rngs::Xoshiro256PlusPlus = rand::SeedableRng::seed_from_u64(1);
    for &rule in OpeningRule::ALL.iter().cycle().take(40) {
        let mut rig = between_people(rule);
        let mut expected = Turns::under(Rules::RENJU, rule, Player::First).unwrap();
        while expected.in_opening() {
            let action = expected.random_action(&mut random).unwrap();
            let before = expected.clone();
            expected.act(action).unwrap();
            rig.take(&action.to_string());
            assert_eq!(rig.turns(), expected);
            rig.send(PlayEvent::Undo);
            assert_eq!(rig.restarted().turns(), before);
            rig.send(PlayEvent::Redo);
            assert_eq!(rig.restarted().turns(), expected);
        }
        let tree = rig.document().tree();
        assert_eq!(tree.turns_at(tree.main_end(), Player::First).unwrap(), expected);
    }
}

#[test]
fn a_stone_outside_the_shaded_square_is_refused_with_the_reason() {
    let mut rig = between_people(OpeningRule::Taraguchi10);
    rig.take("h8 a1");
    assert_eq!(rig.help(), "First choose with one of these buttons.");
    assert_eq!(rig.buttons(), ["Stay White", "Take Black"]);
    rig.take("swap a1");
    assert_eq!(rig.status(), "Player 1: place stone 2, a white one, in the shaded 3×3 square");
    assert_eq!(rig.help(), "a1 is not in the shaded area.");
    assert_eq!(view::play(&rig.model).scene.allowed.len(), 9);
    assert_eq!(rig.words(), "h8 swap");
}

#[test]
fn offers_are_lettered_a_twin_is_refused_and_half_an_offer_survives_a_restart() {
    let mut rig = between_people(OpeningRule::Rif);
    rig.take("h8 h9 h7 keep h10 g8 i8");
    assert!(rig.help().starts_with("i8 is the twin of A (g8)"), "{}", rig.help());
    let mut rig = rig.restarted();
    rig.take("g7 g6");
    assert!(rig.help().contains("one too many"));
    rig.send(PlayEvent::Offer);
    let scene = view::play(&rig.model).scene;
    assert_eq!(scene.mark_at("g7".parse().unwrap()), Some(&Mark::Offer("B".into())));
    rig.take("g6 g7");
    assert_eq!(rig.words(), "h8 h9 h7 keep h10 offer:g8,g7 g7");
}

#[test]
fn an_offer_of_ten_can_be_given_up_for_a_swap() {
    let mut rig = between_people(OpeningRule::Taraguchi10);
    rig.take("h8 keep h9 keep j10 keep i9");
    assert_eq!(rig.buttons(), ["Stay Black", "Take White", "Offer 10 Moves"]);
    rig.send(PlayEvent::BeginOffer);
    rig.take(TEN);
    assert_eq!(rig.status(), "Player 1: mark 10 fifth moves for Black (10 marked)");
    rig.send(PlayEvent::Undo);
    rig.take("swap");
    assert_eq!(rig.words(), "h8 keep h9 keep j10 keep i9 swap");
}

#[test]
fn another_decision_after_an_undo_leaves_a_record_that_keeps_the_rule() {
    let mut rig = between_people(OpeningRule::Swap2);
    rig.take("h8 h9 j10 more g7 k11 swap a1");
    (0..5).for_each(|_| rig.send(PlayEvent::Undo));
    rig.take("keep g7 k11 a1");
    let tree = rig.document().tree();
    assert_eq!(rig.words(), "h8 h9 j10 keep g7 k11 a1");
    assert_eq!(tree.turns_at(tree.main_end(), Player::First).unwrap(), rig.turns());
}

#[test]
fn a_swap_is_announced_and_the_clock_and_the_point_follow_the_person() {
    let mut rig = Rig::playing("standard", |setup| {
        setup.opening_rule = OpeningRule::Swap2;
        setup.clock = Some(TimeControl { seconds: 60, increment_seconds: 0 });
    });
    rig.take("h8");
    rig.wait(10.0);
    rig.take("h9 j10");
    rig.hear("swap");
    let shown = view::play(&rig.model);
    assert_eq!(shown.news.unwrap(), "Lianzhu swapped, and now has Black.");
    assert_eq!(shown.players.map(|player| player.detail), ["0:50 · White", "0:59 · Black"]);
    rig.send(PlayEvent::Resign);
    assert_eq!(rig.score(), [0, 1, 0]);
    assert_eq!(view::record::record(&rig.model).facts, "Standard Gomoku · Swap2 · Sosei (D3)");
}

#[test]
fn our_engine_opens_for_one_that_knows_no_rule_and_then_hands_over() {
    let mut rig = Rig::playing("standard", |setup| {
        setup.opening_rule = OpeningRule::Swap1;
        setup.starter = Starter::Second;
    });
    rig.send(EngineEvent::Declined(rig.task().ticket));
    assert_eq!(rig.task().slot, Slot::Deputy);
    rig.hear("h8");
    assert!(rig.help().contains("does not know Swap1"), "{}", rig.help());
    rig.take("swap");
    assert_eq!(rig.turns().side_of(Player::First), Side::Black);
    assert_eq!(rig.task().slot, Slot::Player(Player::Second));
}

#[test]
fn a_hint_suggests_a_button_or_marks_an_offer_and_plays_nothing() {
    let mut rig = between_people(OpeningRule::Rif);
    rig.take("h8 h9 j10");
    rig.send(PlayEvent::Hint);
    rig.hear("swap");
    assert_eq!(rig.help(), "Try “Take Black”.");
    rig.take("keep i9");
    rig.send(PlayEvent::Hint);
    rig.hear("offer:g9,j9");
    assert_eq!(rig.words(), "h8 h9 j10 keep i9");
    rig.send(PlayEvent::Offer);
    assert_eq!(rig.turns().offers().len(), 2);
}

#[test]
fn analysis_keeps_to_the_square_and_practice_overturns_no_recorded_decision() {
    let record = "(;GM[4]SZ[15]RU[renju]OR[taraguchi10];B[hh]OD[swap];W[hg]OD[keep])";
    let mut rig = Rig::opened("renju", record);
    rig.send(AnalysisEvent::Go(Step::Back));
    assert_eq!(rig.task().go.searchmoves.len(), 8);
    rig.send(PlayEvent::From(rig.document().cursor));
    rig.send(PlayEvent::Undo);
    rig.take("keep");
    let [first, practice] = &rig.document().games.trees[..] else { panic!("no second game") };
    assert_eq!(first.decisions(first.path(first.main_end())[1]).unwrap(), [Action::Swap]);
    assert_eq!(practice.decisions(practice.main_end()).unwrap(), [Action::Keep]);
}
