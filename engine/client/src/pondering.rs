//! A search on the opponent's time, of the position after the reply that the engine expects.

use std::time::Instant;

use lianzhu_protocol::{Go, Key};
use lianzhu_rules::Turns;

use crate::answer::Findings;
use crate::stopwatch::Stopwatch;
use crate::{Client, Failure, Said};

pub(crate) struct Pondering {
    turns: Turns,
    go: Go,
    findings: Findings,
}

impl Client {
    /// Lets the engine think on its opponent's time, given the game after its move and the keys of
    /// its next search. Nothing happens unless it lists the option `Ponder` and named a legal
    /// reply, and the opening is over.
    ///
    /// If the next [`Client::go_turn`] is for the expected position, it goes on with this search and
    /// only then starts the time. Until then the client does not count as searching, and whatever
    /// would abandon a search abandons this one.
    pub fn ponder(&mut self, turns: &Turns, go: &Go) -> Result<(), Failure> {
        let Some(reply) = self.expected_reply.take() else { return Ok(()) };
        let mut expected = turns.clone();
        let can_ponder = self.identity.option("Ponder").is_some() && !turns.in_opening();
        if !can_ponder || expected.act(reply.into()).is_err() || expected.game().is_over() {
            return Ok(());
        }
        self.go_turn(&expected, &Go { ponder: true, ..go.clone() })?;
        let go = lasting_keys(go);
        self.pondering =
            self.search.take().map(|findings| Pondering { turns: expected, go, findings });
        Ok(())
    }

    /// Makes the pondering the search that is asked for, if it is that.
    pub(crate) fn ponder_hit(&mut self, turns: &Turns, go: &Go) -> Result<bool, Failure> {
        let now = Instant::now();
        while self.pondering.is_some()
            && let Some(line) = self.process.read_line(now)?
        {
            self.overhear(&line);
        }
        let is_hit = (self.pondering.as_ref())
            .is_some_and(|it| it.turns.game() == turns.game() && it.go == lasting_keys(go));
        if is_hit {
            self.attend_to_pondering();
            self.process.send(&self.speaker.ponder_hit())?;
        }
        Ok(is_hit)
    }

    /// Makes any pondering the running search, whose time starts now.
    pub(crate) fn attend_to_pondering(&mut self) {
        if let Some(Pondering { mut findings, .. }) = self.pondering.take() {
            findings.stopwatch = Stopwatch::start();
            self.search = Some(findings);
        }
    }

    /// Takes in a line that came while no search was running.
    pub(crate) fn overhear(&mut self, line: &str) {
        let Some(pondering) = &mut self.pondering else { return };
        for said in self.speaker.hear(line) {
            match said {
                Said::Reply(reply) => drop(pondering.findings.note(reply)),
                // It should have waited, and will be asked afresh.
                Said::Move(_) => return self.pondering = None,
                _ => {}
            }
        }
    }
}

/// The keys without those that change from one move to the next.
fn lasting_keys(go: &Go) -> Go {
    let mut lasting = go.clone();
    let keys = go.pairs().map(|(key, _)| key);
    keys.filter(|&key| key.is_clock() || key == Key::Seed).for_each(|key| lasting.clear(key));
    lasting
}
