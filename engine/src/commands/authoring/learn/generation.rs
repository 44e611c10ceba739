//! One turn of the learning loop.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use lianzhu_arena::matches::{Event, Match, Settings};
use lianzhu_client::{Launch, Spec};
use lianzhu_records::journal::Shard;
use lianzhu_rules::Move;
use lianzhu_search::Algorithm;
use lianzhu_search::network::Network;
use lianzhu_search::pattern::Weights;
use lianzhu_train::{Data, Epoch, Fit, Games, Player, SelfPlay, fit_network};

use super::Args;
use super::curve::Summary;
use crate::commands::authoring::selfplay;
use crate::commands::console;
use crate::weights;

/// A fit reads the games of this many generations, the newest among them.
const WINDOW: u64 = 6;

pub struct Generation<'a> {
    pub args: &'a Args,
    pub folder: &'a Path,
    /// From 1. Generation 0 is the weights that the run started from.
    pub number: u64,
    /// The last generation to be promoted, and its network.
    pub champion: (u64, Arc<Network>),
}

pub fn network_path(folder: &Path, generation: u64) -> PathBuf {
    folder.join(format!("generation-{generation}.network"))
}

pub fn gate_limit(args: &Args) -> String {
    args.gate_nodes
        .map_or(format!("movetime={}", args.gate_movetime), |nodes| format!("nodes={nodes}"))
}

impl Generation<'_> {
    pub fn run(&self, saved: &[Vec<Move>]) -> anyhow::Result<Summary> {
        let seed = self.args.seed.wrapping_mul(1_000_003).wrapping_add(self.number);
        let data = self.play(saved, seed)?;
        let fitted = self.fit(&data, seed)?;
        let tally = self.gate(seed)?;
        Ok(Summary {
            generation: self.number,
            positions: data.positions(),
            value_loss: fitted.value_loss,
            move_loss: fitted.move_loss,
            wins: tally.wins,
            losses: tally.losses,
            draws: tally.draws,
            promoted: tally.wins >= tally.losses,
        })
    }

    /// Plays this generation's games, and reads them with the rest of the data.
    fn play(&self, saved: &[Vec<Move>], seed: u64) -> anyhow::Result<Data> {
        let Args { game: rules, nodes, concurrency, .. } = *self.args;
        let algorithm = Algorithm::named(&self.args.algo).context("no such algorithm")?;
        let player = Player {
            algorithm,
            nodes,
            patterns: Weights::built_in(rules),
            network: Some(Arc::clone(&self.champion.1)),
        };
        let run = |games, folder: &Path| {
            selfplay::play(
                &SelfPlay { rules, games, seed, shard: Shard::WHOLE, player: player.clone() },
                folder,
                concurrency,
            )
        };

        let games = |generation| self.folder.join(format!("games-{generation}"));
        run(Games::Played(self.args.games), &games(self.number))?;
        let mut folders: Vec<PathBuf> =
            (self.number.saturating_sub(WINDOW) + 1..=self.number).map(games).collect();
        // Saved games are searched again by each generation, which judges them better than the last.
        if !saved.is_empty() {
            let folder = self.folder.join(format!("saved-{}", self.number));
            run(Games::Given(saved.to_vec()), &folder)?;
            folders.push(folder);
        }
        folders.extend_from_slice(&self.args.data);
        Ok(Data::read(&folders, Some(rules))?)
    }

    /// A fit depends on nothing but its data and seed, so one that was interrupted is simply redone.
    fn fit(&self, data: &Data, seed: u64) -> anyhow::Result<Epoch> {
        let bar = console::progress_bar("passes of the fit");
        bar.set_length(self.args.epochs.into());
        let pace = if self.champion.0 == 0 && self.args.from.is_none() { 1.0 } else { 0.5 };
        let mut last = Epoch::default();
        let network = fit_network(
            data,
            &self.champion.1,
            Fit { epochs: self.args.epochs, seed, pace },
            |epoch| {
                bar.inc(1);
                last = epoch;
            },
        );
        bar.finish_and_clear();
        weights::write(&network_path(self.folder, self.number), &network?.to_bytes())?;
        Ok(last)
    }

    /// The new network's results against the champion.
    fn gate(&self, seed: u64) -> anyhow::Result<lianzhu_arena::matches::Tally> {
        let engine = |generation| -> anyhow::Result<Spec> {
            let mut spec: Spec = format!(
                "name=generation-{generation} algo={} {}",
                self.args.algo,
                gate_limit(self.args)
            )
            .parse()?;
            spec.options.push((
                "EvalFile".to_owned(),
                network_path(self.folder, generation).display().to_string(),
            ));
            Ok(spec)
        };
        let engines = vec![engine(self.number)?, engine(self.champion.0)?];
        let settings =
            Settings { seed, ..Settings::new(self.args.game, engines, self.args.gate_games) };
        // Games stored for a candidate that more data has since replaced must not count for this one.
        let candidate =
            weights::read(&network_path(self.folder, self.number), Network::from_bytes)?;
        let folder =
            self.folder.join(format!("gate-{}-{:08x}", self.number, candidate.checksum() as u32));
        let contest =
            Match { settings, concurrency: self.args.concurrency.into(), folder: Some(folder) };

        let bar = console::progress_bar("games of the gating match");
        bar.set_length(self.args.gate_games);
        let results = contest.run(&Launch::new(std::env::current_exe()?), &|event| {
            if let Event::Started(results) | Event::Finished { results, .. } = event {
                bar.set_position(results.games);
            }
        });
        bar.finish_and_clear();
        Ok(results?.engines[0].total())
    }
}
