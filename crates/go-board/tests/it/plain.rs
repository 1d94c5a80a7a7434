//! The slow twin of `Board` and `Game`: a grid, flood fills and a list of old grids.

use go_board::{Color, IllegalMove, KoRule, Rules, Suicide};

pub(crate) type Place = (usize, usize);
type Grid = Vec<Vec<Option<Color>>>;

#[derive(Clone)]
pub(crate) struct Plain {
    pub(crate) grid: Grid,
    /// Every position so far with the player to move, the present one last.
    history: Vec<(Grid, Color)>,
    pub(crate) prisoners: [usize; 2],
}

impl Plain {
    pub(crate) fn new(lines: usize) -> Plain {
        let grid = vec![vec![None; lines]; lines];
        Plain {
            history: vec![(grid.clone(), Color::Black)],
            grid,
            prisoners: [0; 2],
        }
    }

    fn beside(&self, (x, y): Place) -> Vec<Place> {
        let around = [
            (x + 1, y),
            (x, y + 1),
            (x.wrapping_sub(1), y),
            (x, y.wrapping_sub(1)),
        ];
        around
            .into_iter()
            .filter(|&(x, y)| x < self.grid.len() && y < self.grid.len())
            .collect()
    }

    /// The points joined to this one that hold the same, and the points around them.
    pub(crate) fn flood(&self, start: Place) -> (Vec<Place>, Vec<Place>) {
        let (mut inside, mut around, mut next) = (vec![start], Vec::new(), 0);
        while next < inside.len() {
            for (x, y) in self.beside(inside[next]) {
                let list = if self.grid[x][y] == self.grid[start.0][start.1] {
                    &mut inside
                } else {
                    &mut around
                };
                if !list.contains(&(x, y)) {
                    list.push((x, y));
                }
            }
            next += 1;
        }
        (inside, around)
    }

    pub(crate) fn liberties(&self, stone: Place) -> Vec<Place> {
        self.flood(stone)
            .1
            .into_iter()
            .filter(|&(x, y)| self.grid[x][y].is_none())
            .collect()
    }

    fn remove_if_smothered(&mut self, stone: Place) -> usize {
        if !self.liberties(stone).is_empty() {
            return 0;
        }
        self.flood(stone)
            .0
            .into_iter()
            .map(|(x, y)| self.grid[x][y] = None)
            .count()
    }

    pub(crate) fn pass(&mut self, color: Color) {
        self.history.push((self.grid.clone(), !color));
    }

    pub(crate) fn play(
        &mut self,
        rules: Rules,
        color: Color,
        (x, y): Place,
    ) -> Result<(), IllegalMove> {
        if self.grid[x][y].is_some() {
            return Err(IllegalMove::Occupied);
        }
        let mut next = Plain {
            grid: self.grid.clone(),
            history: Vec::new(),
            prisoners: self.prisoners,
        };
        next.grid[x][y] = Some(color);
        let mut captured = 0;
        for (x, y) in self.beside((x, y)) {
            if next.grid[x][y] == Some(!color) {
                captured += next.remove_if_smothered((x, y));
            }
        }
        let lost = next.remove_if_smothered((x, y));
        if lost == 1 || lost > 1 && rules.suicide == Suicide::Forbidden {
            return Err(IllegalMove::Suicide);
        }
        if captured == 1
            && self
                .history
                .iter()
                .rev()
                .nth(1)
                .is_some_and(|(grid, _)| *grid == next.grid)
        {
            return Err(IllegalMove::Ko);
        }
        let repeats = |(grid, to_move): &(Grid, Color)| {
            *grid == next.grid && (rules.ko == KoRule::Positional || *to_move != color)
        };
        if rules.ko != KoRule::Simple && self.history.iter().any(repeats) {
            return Err(IllegalMove::Superko);
        }
        self.prisoners[color as usize] += captured;
        self.prisoners[!color as usize] += lost;
        self.grid = next.grid;
        self.pass(color);
        Ok(())
    }

    /// Black's area less White's, with every stone alive.
    pub(crate) fn lead(&self) -> i32 {
        let places = (0..self.grid.len()).flat_map(|x| (0..self.grid.len()).map(move |y| (x, y)));
        let value = |(x, y): Place| match self.grid[x][y] {
            Some(color) => color.sign(),
            None => {
                let around = self.flood((x, y)).1;
                let touches =
                    |color| i32::from(around.iter().any(|&(x, y)| self.grid[x][y] == Some(color)));
                touches(Color::Black) - touches(Color::White)
            }
        };
        places.map(value).sum()
    }
}
