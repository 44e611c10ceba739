//! Renju's 26 named openings.

use crate::{Game, Point, Size, Symmetry};

/// A place as columns to the right of the centre, and rows above it.
type Offset = (i8, i8);

/// The second stone: beside the first, or on its diagonal.
const DIRECT: Offset = (0, 1);
const INDIRECT: Offset = (1, 1);

/// The first three stones, if they lie on the centre, in 3x3 and in 5x5.
///
/// ```
/// # use lianzhu_rules::{Game, NamedOpening, Rules};
/// let game = Game::from_text(Rules::RENJU, "h8 g8 g7 a1").unwrap();
/// let opening = NamedOpening::of(&game).unwrap();
/// assert_eq!((opening.code(), opening.romaji(), opening.chinese()), ("D4", "Kagetsu", "花月"));
/// assert_eq!(NamedOpening::with_code("d4"), Some(opening));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedOpening {
    code: &'static str,
    second: Offset,
    third: Offset,
    romaji: &'static str,
    chinese: &'static str,
}

const fn named(
    code: &'static str,
    second: Offset,
    third: Offset,
    romaji: &'static str,
    chinese: &'static str,
) -> NamedOpening {
    NamedOpening { code, second, third, romaji, chinese }
}

impl NamedOpening {
    /// All of them, in the order of their codes.
    pub const ALL: [NamedOpening; 26] = [
        named("D1", DIRECT, (0, 2), "Kansei", "寒星"),
        named("D2", DIRECT, (1, 2), "Keigetsu", "溪月"),
        named("D3", DIRECT, (2, 2), "Sosei", "疏星"),
        named("D4", DIRECT, (1, 1), "Kagetsu", "花月"),
        named("D5", DIRECT, (2, 1), "Zangetsu", "残月"),
        named("D6", DIRECT, (1, 0), "Ugetsu", "雨月"),
        named("D7", DIRECT, (2, 0), "Kinsei", "金星"),
        named("D8", DIRECT, (0, -1), "Shogetsu", "松月"),
        named("D9", DIRECT, (1, -1), "Kyugetsu", "丘月"),
        named("D10", DIRECT, (2, -1), "Shingetsu", "新月"),
        named("D11", DIRECT, (0, -2), "Zuisei", "瑞星"),
        named("D12", DIRECT, (1, -2), "Sangetsu", "山月"),
        named("D13", DIRECT, (2, -2), "Yusei", "游星"),
        named("I1", INDIRECT, (2, 2), "Chosei", "长星"),
        named("I2", INDIRECT, (2, 1), "Kyogetsu", "峡月"),
        named("I3", INDIRECT, (2, 0), "Kosei", "恒星"),
        named("I4", INDIRECT, (2, -1), "Suigetsu", "水月"),
        named("I5", INDIRECT, (2, -2), "Ryusei", "流星"),
        named("I6", INDIRECT, (1, 0), "Ungetsu", "云月"),
        named("I7", INDIRECT, (1, -1), "Hogetsu", "浦月"),
        named("I8", INDIRECT, (1, -2), "Rangetsu", "岚月"),
        named("I9", INDIRECT, (0, -1), "Gingetsu", "银月"),
        named("I10", INDIRECT, (0, -2), "Myojo", "明星"),
        named("I11", INDIRECT, (-1, -1), "Shagetsu", "斜月"),
        named("I12", INDIRECT, (-1, -2), "Meigetsu", "名月"),
        named("I13", INDIRECT, (-2, -2), "Suisei", "彗星"),
    ];

    /// The opening that a game of five in a row began with, in any orientation. A board with an
    /// even side has no centre, and so no named opening.
    pub fn of(game: &Game) -> Option<NamedOpening> {
        let size = game.rules().size();
        let has_centre = [size.width, size.height].iter().all(|side| side % 2 == 1);
        let placed = game.moves().iter().filter_map(|next| next.point()).count();
        if game.rules().k() != 5 || !has_centre || placed != game.stone_count() {
            return None;
        }
        // The stones are moved to the central 5x5, which is a square on any board.
        let square = Size::new(5, 5);
        let centre = size.centre();
        let in_square = |index: usize| {
            let point = game.moves().get(index)?.point()?;
            let is_near = point.distance(centre) <= 2;
            is_near.then(|| Point::new(point.col + 2 - centre.col, point.row + 2 - centre.row))
        };
        let stones = [in_square(0)?, in_square(1)?, in_square(2)?];
        Symmetry::all(square).find_map(|symmetry| {
            let image = stones.map(|point| symmetry.apply(square, point));
            NamedOpening::ALL.into_iter().find(|opening| opening.stones(square) == image)
        })
    }

    /// The opening with this code, in either letter case.
    pub fn with_code(code: &str) -> Option<NamedOpening> {
        NamedOpening::ALL.into_iter().find(|opening| opening.code.eq_ignore_ascii_case(code))
    }

    /// `D1` to `D13` for the direct openings, and `I1` to `I13` for the indirect ones.
    pub fn code(self) -> &'static str {
        self.code
    }

    /// Its Japanese name, by which English speakers know it.
    pub fn romaji(self) -> &'static str {
        self.romaji
    }

    /// Its name in simplified Chinese.
    pub fn chinese(self) -> &'static str {
        self.chinese
    }

    /// Its stones as the books show them, on a board of 5x5 or more.
    pub fn stones(self, size: Size) -> [Point; 3] {
        let centre = size.centre();
        [(0, 0), self.second, self.third].map(|(right, up)| {
            Point::new(centre.col.wrapping_add_signed(right), centre.row.wrapping_add_signed(up))
        })
    }
}
