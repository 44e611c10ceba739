//! The engines that play and analyse, each driven by a thread of its own.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use lianzhu_client::{Client, Event as News, Failure, Launch, Remote, Spec};
use lianzhu_protocol::Info;

use super::log::ProtocolLog;
use crate::model::{EngineEvent, Event, Report, Slot, Task};

/// However fast an engine talks, the window hears from it no more often than this.
const REPORT_EVERY: Duration = Duration::from_millis(150);
/// An engine that does not stop in this time is ended, and a fresh one takes its place.
const STOP_WITHIN: Duration = Duration::from_secs(1);
const MOST_LINES: usize = 16;

enum Order {
    Think(Box<Task>),
    Press(String),
    Stop,
}

struct Worker {
    engine: Spec,
    orders: mpsc::Sender<Order>,
    remote: Remote,
    thread: JoinHandle<()>,
}

impl Worker {
    fn order(&self, order: Order) {
        self.orders.send(order).ok();
        self.remote.wake();
    }

    fn runs(&self, engine: &Spec) -> bool {
        Spec { name: engine.name.clone(), ..self.engine.clone() } == *engine
    }

    fn dismiss(self) -> JoinHandle<()> {
        self.remote.cancel();
        self.thread
    }
}

pub struct Workers {
    workers: HashMap<Slot, Worker>,
    leaving: Vec<JoinHandle<()>>,
    log: ProtocolLog,
    report: Report,
}

impl Workers {
    pub fn new(log: ProtocolLog, report: Report) -> Workers {
        Workers { workers: HashMap::new(), leaving: Vec::new(), log, report }
    }

    pub fn think(&mut self, task: Box<Task>) {
        if self.workers.get(&task.slot).is_some_and(|worker| !worker.runs(&task.engine)) {
            self.leaving.retain(|thread| !thread.is_finished());
            self.leaving.extend(self.workers.remove(&task.slot).map(Worker::dismiss));
        }
        let worker = self.workers.entry(task.slot).or_insert_with(|| {
            let (orders, inbox) = mpsc::channel();
            let launch = self.log.launch(&task.engine);
            let (remote, report) = (launch.remote.clone(), self.report.clone());
            let driver = Driver { launch, inbox, report, engine: None, next: None };
            let thread = thread::spawn(|| driver.run());
            Worker { engine: task.engine.clone(), orders, remote, thread }
        });
        worker.order(Order::Think(task));
    }

    pub fn stop(&self) {
        self.workers.values().for_each(|worker| worker.order(Order::Stop));
    }

    pub fn press(&self, engine: &Spec, option: &str) {
        let copies = self.workers.values().filter(|worker| worker.runs(engine));
        copies.for_each(|worker| worker.order(Order::Press(option.to_owned())));
    }

    pub fn dismiss(&mut self) {
        self.leaving.extend(self.workers.drain().map(|(_, worker)| worker.dismiss()));
    }

    /// Returns once every engine has ended.
    pub fn finish(mut self) {
        self.dismiss();
        self.leaving.into_iter().for_each(|thread| drop(thread.join()));
    }
}

struct Driver {
    launch: Launch,
    inbox: Receiver<Order>,
    report: Report,
    /// With the number of the game that it was last told of. Launched when first needed, and after a failure.
    engine: Option<(Client, u64)>,
    /// The order that interrupted a search.
    next: Option<Order>,
}

impl Driver {
    fn run(mut self) {
        while let Some(order) = self.next.take().or_else(|| self.inbox.recv().ok()) {
            match order {
                Order::Think(task) => match self.think(&task) {
                    Ok(Some(event)) => (self.report)(event.into()),
                    Ok(None) => {}
                    Err(failure) => {
                        (self.report)(EngineEvent::Answered(task.ticket, Err(failure)).into())
                    }
                },
                Order::Press(option) => {
                    self.engine.take_if(|(client, _)| client.set_option(&option, "").is_err());
                }
                Order::Stop => drop(self.engine.take_if(|(client, _)| client.abandon().is_err())),
            }
        }
        self.engine.into_iter().for_each(|(client, _)| client.quit());
    }

    /// `None` if another order came first.
    fn think(&mut self, task: &Task) -> Result<Option<EngineEvent>, Failure> {
        let (mut client, told) = match self.engine.take() {
            Some((client, told)) => (client, Some(told)),
            None => (Client::launch(&task.engine, &self.launch)?, None),
        };
        if told != Some(task.game_number) {
            client.new_game(task.turns.game().rules())?;
        }
        let answer = if self.interrupted() { None } else { self.search(&mut client, task)? };
        let usable = !client.is_searching()
            || client.stop().and_then(|()| client.finish_turn(STOP_WITHIN)).is_ok();
        self.engine = usable.then_some((client, task.game_number));
        Ok(answer)
    }

    fn search(&mut self, client: &mut Client, task: &Task) -> Result<Option<EngineEvent>, Failure> {
        if !client.decides(&task.turns)? {
            return Ok(Some(EngineEvent::Declined(task.ticket)));
        }
        if let Some(query) = task.query {
            let response = client.query(&task.turns, query)?;
            let responded = response.map(|it| EngineEvent::Responded(task.ticket, it));
            return Ok(Some(responded.unwrap_or(EngineEvent::Declined(task.ticket))));
        }
        client.go_turn(&task.turns, &task.go)?;
        let began = Instant::now();
        let give_up = task.patience.map(|patience| began + patience);
        let (mut lines, mut report_at) = (Vec::<Info>::new(), None);
        loop {
            match client.next_event(give_up.into_iter().chain(report_at).min())? {
                News::Answer(answer) => {
                    let mut after = task.turns.clone();
                    if task.ponders && after.act(answer.best).is_ok() {
                        // If the engine has died, its next search says so.
                        client.ponder(&after, &task.go).ok();
                    }
                    return Ok(Some(EngineEvent::Answered(task.ticket, Ok(Box::new(answer)))));
                }
                News::Woken if self.interrupted() => return Ok(None),
                News::Info(info)
                    if !info.pv.is_empty() && !matches!(task.slot, Slot::Player(_)) =>
                {
                    let rank = info.multipv.unwrap_or(1).saturating_sub(1) as usize;
                    match lines.get_mut(rank) {
                        Some(line) => *line = info,
                        None if rank < MOST_LINES => lines.push(info),
                        None => {}
                    }
                    lines.truncate(MOST_LINES);
                    report_at.get_or_insert_with(|| Instant::now() + REPORT_EVERY);
                }
                _ => {}
            }
            let now = Instant::now();
            if report_at.take_if(|due| *due <= now).is_some() {
                (self.report)(Event::Engine(EngineEvent::Thinking(task.ticket, lines.clone())));
            }
            if give_up.is_some_and(|due| due <= now) {
                return Err(client.silence(now - began));
            }
        }
    }

    fn interrupted(&mut self) -> bool {
        self.next = self.inbox.try_recv().ok();
        self.next.is_some()
    }
}
