//! When the open game is stored, and what that costs.

use super::*;

fn trees_written(rig: &Rig) -> usize {
    rig.stored().filter(|stored| matches!(stored, Stored::Session(_))).count()
}

/// On the Analyse page, with everything stored.
fn at_rest() -> Rig {
    let mut rig = Rig::after("gomoku", "h8 i9 i7 g9");
    rig.send(Event::Show(Page::Analyse));
    rig.wait(1.0);
    rig.effects.clear();
    rig
}

#[test]
fn stepping_through_a_tree_writes_no_tree_and_the_place_comes_back() {
    let mut rig = Rig::after("gomoku", "h8 i9 i7 g9").restarted();
    rig.send(Event::Show(Page::Analyse));
    for step in [Step::Start, Step::End, Step::Back, Step::Back] {
        rig.send(AnalysisEvent::Go(step));
        rig.wait(1.0);
    }
    rig.effects.extend(rig.model.close());
    assert_eq!(trees_written(&rig), 0);
    let Some(Stored::Bookmark(last)) = rig.stored().last() else { panic!("no place was stored") };
    assert_eq!((&*last.cursor, &*last.head), ("h8 i9", "h8 i9 i7 g9"));
}

#[test]
fn a_run_of_edits_is_written_once_when_it_pauses_and_copies_no_tree() {
    let mut rig = at_rest();
    let games = Arc::as_ptr(&rig.model.shared.document.games);
    for point in ["a1", "a2", "a3", "a4"] {
        rig.click(point);
        rig.wait(0.2);
    }
    assert_eq!(Arc::as_ptr(&rig.model.shared.document.games), games);
    assert_eq!(trees_written(&rig), 0);
    rig.wait(60.0);
    assert_eq!(trees_written(&rig), 1);
}

#[test]
fn quitting_does_not_wait_for_the_pause() {
    let mut rig = at_rest();
    rig.click("a1");
    assert_eq!(rig.restarted().model.shared.document.game().stone_count(), 5);
}

#[test]
fn no_trees_queue_up_behind_a_slow_write() {
    let mut rig = at_rest();
    rig.has_slow_disk = true;
    for point in ["a1", "a2", "a3"] {
        rig.click(point);
        rig.wait(1.0);
    }
    assert_eq!(trees_written(&rig), 1);
    rig.send(FileEvent::SessionStored);
    assert_eq!(trees_written(&rig), 2);
}

#[test]
fn a_large_renlib_tree_is_read_again_at_the_same_place_until_it_is_edited() {
    use lianzhu_records::Format;
    use lianzhu_rules::{GameTree, NodeId, Rules};

    let mut tree = GameTree::new(Rules::RENJU);
    let mut level = vec![NodeId::ROOT];
    for points in Rules::RENJU.size().points().collect::<Vec<_>>().chunks(47).take(3) {
        let pairs = level.iter().flat_map(|&node| points.iter().map(move |&point| (node, point)));
        level = pairs.map(|(node, point)| tree.add(node, point.into()).unwrap()).collect();
    }
    assert!(level.len() > reading::LARGE);
    let bytes = lianzhu_records::to_bytes(&[tree], Format::Lib).unwrap();
    let mut rig = Rig::opened("gomoku", &bytes);
    rig.send(AnalysisEvent::Go(Step::End));
    let position = rig.document().game();

    let mut rig = rig.restarted();
    assert_eq!(rig.document().tree().nodes().count(), 1);
    let asked = rig.effects.iter().position(|effect| matches!(effect, Effect::Read(_))).unwrap();
    let asked = rig.effects.remove(asked);
    rig.finish_reading(asked, &bytes);
    assert_eq!(rig.document().game(), position);

    rig.click("o1");
    assert_eq!(rig.restarted().document().game().stone_count(), 4);
}
