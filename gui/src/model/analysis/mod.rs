//! The Analyse page: moving through a game's tree, changing it, and what the engine makes of it.

mod inquiry;
mod lines;
mod markup;
mod studies;

use lianzhu_protocol::Info;
use lianzhu_rules::{Move, NodeId, Point};

pub use self::inquiry::{Ask, Inquiry};
pub use self::markup::Tool;
use self::studies::Studies;
use super::document::{Document, foul_of};
use super::effects::Notice;
use super::engines::{Found, Search};
use super::history::Place;
use super::outlooks::Outlooks;
use super::settings::{AnalysisSettings, EngineId};
use super::shared::{Page, Shared};

#[derive(Debug)]
pub enum AnalysisEvent {
    /// A point of the board was chosen: a move, unless points are being marked.
    Click(Point),
    Move(Move),
    /// Puts the engine's line of this rank into the tree.
    AddLine(usize),
    Go(Step),
    Hover(Option<Point>),
    ToggleEngine,
    Tune(AnalysisSettings),
    Show(Tab),
    Ask(Ask),
    Use(Tool),
    /// Goes to the next comment that holds this text. With none, it only opens the search.
    Find(String),
    /// Ends the [`Mode`].
    Dismiss,
    Comment(NodeId, String),
    Promote,
    /// Removes the move at the cursor, with all that follows it.
    Delete,
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Start,
    Back,
    Forward,
    End,
    PreviousVariation,
    NextVariation,
    To(NodeId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tab {
    #[default]
    Moves,
    Tree,
    Library,
    Mistakes,
}

/// Something that the page is busy with until the user closes it.
#[derive(Debug)]
pub enum Mode {
    Inquiry(Box<Inquiry>),
    Markup(Tool),
    /// After a search: the number of the comment that is shown, and how many there are.
    Find(Option<(usize, usize)>),
}

#[derive(Debug, Default)]
pub struct Analysis {
    pub engine_off: bool,
    pub hovered: Option<Point>,
    pub tab: Tab,
    pub mode: Option<Mode>,
    /// The engine that made the studies.
    analyst: EngineId,
    studies: Studies,
}

impl Analysis {
    pub fn inquiry(&self) -> Option<&Inquiry> {
        match &self.mode {
            Some(Mode::Inquiry(inquiry)) => Some(inquiry),
            _ => None,
        }
    }

    /// Best first. Each has a move, and all its moves are legal.
    pub fn lines(&self, node: NodeId) -> &[Info] {
        match self.inquiry() {
            Some(inquiry) => &inquiry.lines,
            None if self.engine_off => &[],
            None => self.studies.lines(node),
        }
    }

    pub(super) fn update(&mut self, event: AnalysisEvent, shared: &mut Shared) {
        let document = &mut shared.document;
        let cursor = document.cursor;
        match event {
            AnalysisEvent::Click(point) => self.click(point, shared),
            AnalysisEvent::Move(next) => explore(next, shared),
            AnalysisEvent::AddLine(rank) => self.add_line(rank, document),
            AnalysisEvent::Go(step) => document.cursor = target(step, document).unwrap_or(cursor),
            AnalysisEvent::Hover(point) => self.hovered = point,
            AnalysisEvent::ToggleEngine => self.engine_off ^= true,
            AnalysisEvent::Tune(settings) => {
                shared.settings.analysis = settings;
                self.studies = Studies::default();
            }
            AnalysisEvent::Show(tab) => self.tab = tab,
            AnalysisEvent::Ask(ask) => {
                self.mode = Inquiry::new(ask, shared).map(Box::new).map(Mode::Inquiry);
            }
            AnalysisEvent::Use(tool) => self.mode = Some(Mode::Markup(tool)),
            AnalysisEvent::Find(text) => {
                self.mode = Some(Mode::Find(find(text.trim(), document)));
                self.tab = if self.tab == Tab::Tree { Tab::Tree } else { Tab::Moves };
            }
            AnalysisEvent::Dismiss => self.mode = None,
            AnalysisEvent::Comment(node, text) => {
                if node == cursor && document.tree().notes(node).comment != text {
                    document.comment(text);
                }
            }
            AnalysisEvent::Promote => document.edit(&document.tree().path(cursor), |tree| {
                tree.promote(cursor);
                cursor
            }),
            AnalysisEvent::Delete => {
                let Some(parent) = document.tree().parent(cursor) else { return };
                document.edit(&[parent], |tree| {
                    tree.remove(cursor);
                    parent
                });
            }
        }
        self.hovered.take_if(|_| shared.document.cursor != cursor);
    }

    pub(super) fn settle(&mut self, shared: &mut Shared) {
        self.hovered.take_if(|_| shared.page != Page::Analyse);
        if self.analyst != shared.settings.analyst {
            self.forget(shared);
        }
        if self.inquiry().is_some_and(|inquiry| inquiry.node != shared.document.cursor) {
            self.mode = None;
        }
    }

    pub(super) fn forget(&mut self, shared: &mut Shared) {
        self.analyst = shared.settings.analyst;
        self.hovered = None;
        self.studies = Studies::default();
        // A search goes on through the games of a file.
        self.mode.take_if(|mode| !matches!(mode, Mode::Find(_)));
        shared.outlooks = Outlooks::default();
    }

    pub(super) fn search(&self, shared: &Shared) -> Option<Search> {
        match self.inquiry() {
            _ if shared.document.draft.is_some() => None,
            Some(inquiry) => inquiry.search(shared),
            None if self.engine_off => None,
            None => self.studies.search(shared),
        }
    }

    pub(super) fn learn(&mut self, found: Found, shared: &mut Shared) {
        match &mut self.mode {
            Some(Mode::Inquiry(inquiry)) => inquiry.learn(found),
            _ => self.studies.learn(found, shared),
        }
    }

    fn click(&mut self, point: Point, shared: &mut Shared) {
        match self.mode.as_mut().filter(|_| shared.page == Page::Analyse) {
            _ if !shared.document.rules().size().contains(point) => {}
            Some(Mode::Markup(tool)) => tool.apply(point, &mut shared.document),
            Some(Mode::Inquiry(inquiry)) if inquiry.takes_marks() => inquiry.toggle(point),
            _ => explore(point.into(), shared),
        }
    }

    /// The cursor goes to the line's first move.
    fn add_line(&self, rank: usize, document: &mut Document) {
        let (tree, cursor) = (document.tree(), document.cursor);
        let is_threat = self.inquiry().is_some_and(|inquiry| inquiry.ask == Ask::Threat);
        let Some(line) = self.lines(cursor).get(rank).filter(|_| !is_threat) else { return };
        let fork = line.pv.iter().try_fold(cursor, |node, &next| tree.find(node, next).ok_or(node));
        document.edit(fork.err().as_slice(), |tree| {
            line.pv.iter().try_fold(cursor, |node, &next| tree.add(node, next).ok());
            tree.find(cursor, line.pv[0]).unwrap_or(cursor)
        });
    }
}

fn find(text: &str, document: &mut Document) -> Option<(usize, usize)> {
    if text.is_empty() {
        return None;
    }
    let mut places = Vec::new();
    for (index, tree) in document.games.trees.iter().enumerate() {
        places.extend(tree.search_comments(text).map(|node| Place { index, node }));
    }
    let present = places.iter().position(|&place| place == document.place());
    let next = present.map_or(0, |present| (present + 1) % places.len());
    let Some(&place) = places.get(next) else { return Some((0, 0)) };
    document.go_to(place);
    Some((next + 1, places.len()))
}

fn explore(next: Move, Shared { document, outbox, .. }: &mut Shared) {
    let (game, cursor) = (document.game(), document.cursor);
    if let Some(known) = document.tree().find(cursor, next) {
        document.cursor = known;
    } else if game.check(next).is_ok() {
        match foul_of(&game, next) {
            Some((point, foul)) => outbox.notify(Notice::Foul(point, foul)),
            None => document.edit(&[cursor], |tree| tree.add(cursor, next).unwrap_or(cursor)),
        }
    }
}

fn target(step: Step, document: &Document) -> Option<NodeId> {
    let (tree, cursor) = (document.tree(), document.cursor);
    let siblings = || tree.parent(cursor).into_iter().flat_map(|parent| tree.children(parent));
    match step {
        Step::Start => Some(NodeId::ROOT),
        Step::Back => tree.parent(cursor),
        Step::Forward => tree.children(cursor).next(),
        Step::End => tree.line_from(cursor).last(),
        Step::PreviousVariation => siblings().take_while(|&node| node != cursor).last(),
        Step::NextVariation => siblings().skip_while(|&node| node != cursor).nth(1),
        // A widget may still name a node of the game that was open a moment ago.
        Step::To(node) => tree.contains(node).then_some(node),
    }
}
