//! Exact answers to tactical questions: fouls, and which moves can stop a threat.

use lianzhu_rules::{Point, Side};

use super::{Board, Cell, CellSet, Class, Code, Threats, lines};

impl Board {
    /// Whether `side` would lose by playing on an empty cell.
    #[inline]
    pub fn is_foul(&mut self, cell: Cell, side: Side) -> bool {
        self.threats(side).has(Threats::SUSPECT)
            && self.threats_at(cell, side).has(Threats::SUSPECT)
            && self.is_black_foul(self.grid.point(cell), self.code(cell, side).classes())
    }

    /// Works on the lines alone, since it must try stones that the frames know nothing of.
    fn is_black_foul(&mut self, point: Point, classes: [Class; 4]) -> bool {
        if !Threats::of(classes, true).has(Threats::SUSPECT) {
            return false;
        }
        if Threats::is_certain_foul(classes) {
            return true;
        }
        self.lines.toggle(point, Side::Black);
        let real = (0..4).filter(|&direction| {
            classes[direction].is_open_three() && self.is_real_three(point, direction)
        });
        let foul = real.take(2).count() == 2;
        self.lines.toggle(point, Side::Black);
        foul
    }

    fn is_real_three(&mut self, point: Point, direction: usize) -> bool {
        let reach = self.tables.classes.shapes.reach;
        let word = self.lines.around(point, direction, reach);
        [-1, 1].into_iter().any(|sign: i32| {
            let place = |steps: i32| reach.wrapping_add_signed(steps);
            let end = (1..reach as i32)
                .map(|n| sign * n)
                .find(|&steps| lines::stone(word, place(steps)) != Some(Side::Black));
            end.filter(|&steps| lines::empties(word) >> (2 * place(steps)) & 1 == 1).is_some_and(
                |steps| {
                    let next = self
                        .grid
                        .point(self.grid.cell(point).offset(steps * self.grid.steps()[direction]));
                    let classes = Code(self.codes_from_lines(next) as u16).classes();
                    classes[direction] == Class::OpenFour
                        && !classes.contains(&Class::Five)
                        && !self.is_black_foul(next, classes)
                },
            )
        })
    }

    /// The moves that leave the other side without a five to play, fouls included. It must have one.
    #[inline]
    pub fn five_stoppers(&self) -> CellSet {
        let side = !self.to_move();
        if self.rules.ends_can_block() {
            return self.common_spoilers(side, Threats::FIVE);
        }
        let mut fives = self.cells_with(side, Threats::FIVE);
        if let (Some(only), None) = (fives.next(), fives.next()) {
            fives.insert(only);
        } else {
            fives = CellSet::default();
        }
        fives
    }

    /// The moves that do not lose at once to the other side's unstoppable four, fouls included:
    /// stones that spoil every such four, and fours of the mover's own. It must have one.
    #[inline]
    pub fn three_defences(&self) -> CellSet {
        let mut defences = self.common_spoilers(!self.to_move(), Threats::UNSTOPPABLE);
        self.add_cells_with(self.to_move(), Threats::FOUR, &mut defences);
        defences
    }

    /// Adds `cell`, and the cells where an enemy stone would weaken a four or five of `side` there.
    #[inline]
    pub fn add_spoilers(&self, cell: Cell, side: Side, cells: &mut CellSet) {
        let shapes = &self.tables.classes.shapes;
        let classes = self.code(cell, side).classes();
        let weakest = if classes.contains(&Class::Five) { Class::Five } else { Class::Four };
        cells.insert(cell);
        // No stone spoils two fives through one point, since their lines share nothing else.
        if weakest == Class::Five
            && classes.iter().filter(|&&class| class == Class::Five).count() > 1
        {
            return;
        }
        for (direction, step) in self.grid.steps().into_iter().enumerate() {
            if classes[direction] >= weakest {
                let stretch = self.lines.around(self.grid.point(cell), direction, shapes.reach);
                let mut spoilers =
                    self.tables.classes.spoilers[shapes.number(stretch)][side.index()];
                while spoilers != 0 {
                    cells.insert(
                        cell.offset(
                            (spoilers.trailing_zeros() as i32 - shapes.reach as i32) * step,
                        ),
                    );
                    spoilers &= spoilers - 1;
                }
            }
        }
    }

    #[inline]
    fn common_spoilers(&self, side: Side, threat: Threats) -> CellSet {
        let each = self.cells_with(side, threat).map(|cell| {
            let mut spoilers = CellSet::default();
            self.add_spoilers(cell, side, &mut spoilers);
            spoilers
        });
        each.reduce(|mut common, spoilers| {
            common.intersect(&spoilers);
            common
        })
        .unwrap_or_default()
    }

    /// The moves that a search chooses among, unless it never evaluates the position because a five
    /// or the mover's unstoppable four is there to be played.
    pub fn quiet_moves(&mut self) -> Option<Vec<Cell>> {
        let side = self.to_move();
        if self.threats(side).has(Threats::FIVE | Threats::UNSTOPPABLE)
            || self.threats(!side).has(Threats::FIVE)
        {
            return None;
        }
        let mut cells: Vec<Cell> = if self.threats(!side).has(Threats::UNSTOPPABLE) {
            self.three_defences().collect()
        } else {
            self.empty_cells().collect()
        };
        cells.retain(|&cell| !self.is_foul(cell, side));
        Some(cells)
    }

    /// Whether `side` has room for a winning line anywhere.
    pub fn has_live_line(&self, side: Side) -> bool {
        self.empty_cells().any(|cell| self.code(cell, side).classes() != [Class::Dead; 4])
    }

    /// Whether the rules let the side to move pass.
    pub fn may_pass(&self) -> bool {
        self.rules.has_fouls(Side::Black) && self.empties() + 3 <= self.grid.size.area()
    }

    /// Whether two cells lie on one line, near enough to be part of the same five.
    #[inline]
    pub fn share_a_line(&self, first: Cell, second: Cell) -> bool {
        let (first, second) = (self.grid.point(first), self.grid.point(second));
        let (across, up) = (first.col.abs_diff(second.col), first.row.abs_diff(second.row));
        (across == 0 || up == 0 || across == up) && usize::from(across.max(up)) < self.rules.k()
    }
}
