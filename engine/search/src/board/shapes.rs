//! Tables that number and classify the stretch of line around a point.
//!
//! Each half of a stretch is first reduced to what the two sides can see of it, since nothing behind
//! an obstacle matters. That keeps the tables small enough for the fastest caches.

use std::collections::HashMap;

use lianzhu_rules::{Rules, Side, Variant};

use super::lines::{empties, stone};
use crate::class::{Arm, Arms, Classifier};

/// Room for the points of one line that a stone can change.
pub const STRETCH: usize = 16;

/// What a stone does to the classes of the empty points near it on one line.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Effect {
    /// By point, from `reach` places before the stone: the bits that change in its pair of classes.
    pub flips: [u8; STRETCH],
    /// A bit for each point where any do.
    pub changed: u16,
}

/// Numbers the shapes: the stretches of `2 * reach + 1` points that differ to either side.
pub struct Shapes {
    pub reach: u32,
    /// By the bits of a half: its part of the number if it lies behind, and if it lies ahead.
    halves: Vec<[u32; 2]>,
    /// Each distinct half, as Black and White see it.
    views: Vec<[Arm; 2]>,
}

impl Shapes {
    pub fn new(reach: u32, ends_can_block: bool) -> Shapes {
        let (mut views, mut numbers) = (Vec::new(), HashMap::new());
        let mut number = |bits, behind| {
            let view = Side::BOTH.map(|side| arm(side, bits, reach, behind, ends_can_block));
            *numbers.entry(view).or_insert_with(|| {
                views.push(view);
                views.len() as u32 - 1
            })
        };
        let mut halves: Vec<[u32; 2]> =
            (0..1 << (2 * reach)).map(|bits| [number(bits, true), number(bits, false)]).collect();
        halves.iter_mut().for_each(|half| half[0] *= views.len() as u32);
        Shapes { reach, halves, views }
    }

    /// Every shape in the order of their numbers, as Black and White see it.
    pub fn all(&self) -> impl Iterator<Item = [Arms; 2]> + '_ {
        self.views.iter().flat_map(|behind| {
            self.views.iter().map(move |ahead| [0, 1].map(|side| [behind[side], ahead[side]]))
        })
    }

    /// The number of the shape around the point `reach` places into `word`.
    #[inline]
    pub fn number(&self, word: u64) -> usize {
        self.numberer(self.reach)(word)
    }

    /// [`Shapes::number`] for a loop, which is faster where the compiler knows the reach.
    #[inline(always)]
    pub fn numberer(&self, reach: u32) -> impl Fn(u64) -> usize + '_ {
        let mask = (1 << (2 * reach)) - 1;
        let halves = &self.halves[..mask + 1];
        move |word| {
            (halves[word as usize & mask][0] + halves[(word >> (2 * reach + 2)) as usize & mask][1])
                as usize
        }
    }
}

/// What each shape means under one rule set.
pub struct Classes {
    pub shapes: Shapes,
    /// By shape: Black's class in the low four bits, White's in the high four.
    pub pairs: Vec<u8>,
    /// By shape and side. See [`Classifier::spoilers`].
    pub spoilers: Vec<[u16; 2]>,
}

impl Classes {
    pub fn new(rules: Rules) -> Classes {
        // Where length matters, the point just beyond a line's end does too.
        let reach = rules.k() as u32 - u32::from(rules.variant() == Variant::Freestyle);
        let shapes = Shapes::new(reach, rules.ends_can_block());
        let [mut black, mut white] = Side::BOTH.map(|side| Classifier::new(rules, side, reach));
        let (pairs, spoilers) = (shapes.all())
            .map(|[blacks, whites]| {
                (
                    black.class(blacks) as u8 | (white.class(whites) as u8) << 4,
                    [black.spoilers(blacks), white.spoilers(whites)],
                )
            })
            .unzip();
        Classes { shapes, pairs, spoilers }
    }

    /// The effect of the stone that lies `2 * reach` places into `line`.
    #[inline(never)]
    pub fn effect(&self, line: u64) -> Effect {
        match self.shapes.reach {
            4 => self.effect_within(line, 4),
            5 => self.effect_within(line, 5),
            reach => self.effect_within(line, reach),
        }
    }

    #[inline(always)]
    fn effect_within(&self, line: u64, reach: u32) -> Effect {
        let number = self.shapes.numberer(reach);
        let before = line | 0b11 << (4 * reach);
        let mut effect = Effect { flips: [0; STRETCH], changed: 0 };
        for nth in (0..=2 * reach).filter(|&nth| nth != reach) {
            let old = self.pairs[number(before >> (2 * nth))];
            let new = self.pairs[number(line >> (2 * nth))];
            let is_empty = line >> (2 * (nth + reach)) & 0b11 == 0b11;
            effect.flips[nth as usize] = old ^ new;
            effect.changed |= u16::from(is_empty & (old != new)) << nth;
        }
        effect
    }
}

fn arm(side: Side, bits: u64, reach: u32, behind: bool, ends_can_block: bool) -> Arm {
    let mut arm = Arm { length: 0, stones: 0, enemy: false };
    while arm.length < reach {
        let at = if behind { reach - 1 - arm.length } else { arm.length };
        match stone(bits, at) {
            Some(owner) if owner == side => arm.stones |= 1 << arm.length,
            None if empties(bits) >> (2 * at) & 1 == 1 => {}
            obstacle => {
                arm.enemy = obstacle.is_some() && ends_can_block;
                break;
            }
        }
        arm.length += 1;
    }
    arm
}
