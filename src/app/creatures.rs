//! The portraits of the levels. Each is drawn from the rows of its left half, which are mirrored and given an outline.

use slint::Rgba8Pixel;

use crate::board::art::Bitmap;

const SIZE: usize = 16;
const OUTLINE: u32 = 0x2b1e30;

struct Creature {
    /// Of `o` for the body, `-` for its shade, `+` for its light parts and `r` for an accent. `#` is as dark as the
    /// outline, `w` is white and `.` is clear.
    colors: [u32; 4],
    rows: [&'static str; SIZE],
}

/// From the weakest level.
#[rustfmt::skip]
const CREATURES: [Creature; 12] = [
    // A chick.
    Creature { colors: [0xffd84a, 0xf0ae2e, 0xfff0a8, 0xf2722e], rows: [
        "........",
        "......o.",
        ".......o",
        ".....ooo",
        "....oooo",
        "...ooooo",
        "...ooooo",
        "...o#ooo",
        "...o#oor",
        "...-oorr",
        "...oooor",
        "..-ooooo",
        ".--ooo++",
        ".--oo+++",
        "...oo+++",
        "...oo+++",
    ] },
    // A mouse.
    Creature { colors: [0xa9a7b8, 0x84829a, 0xe6e3ee, 0xf59fb0], rows: [
        "........",
        "..ooo...",
        ".orrro..",
        ".orrro..",
        ".orrrooo",
        "..oooooo",
        "...ooooo",
        "...oo#oo",
        "...oo#oo",
        "...oooo+",
        "..--oo+r",
        "....o+++",
        ".....o+w",
        "....-ooo",
        "...-oo++",
        "...oo+++",
    ] },
    // A frog.
    Creature { colors: [0x58b947, 0x3a8f3c, 0xd5f0a0, 0xf2849a], rows: [
        "........",
        "........",
        "...ooo..",
        "..owwwo.",
        "..ow##o.",
        "..ow##oo",
        "..oooooo",
        ".ooooo-o",
        ".orooooo",
        ".oo#oooo",
        ".ooo####",
        "..o+++++",
        "...-++++",
        "..ooo+++",
        ".oo-o+++",
        ".oo-o+++",
    ] },
    // A rabbit.
    Creature { colors: [0xf7f3ec, 0xd3c9bd, 0xffffff, 0xf59fb0], rows: [
        "........",
        "....oo..",
        "...oro..",
        "...oro..",
        "...oro..",
        "....oo..",
        "....oooo",
        "...ooooo",
        "...oo#oo",
        "..ooo#oo",
        "..orooor",
        "..ooooo#",
        "...-oo#w",
        "....--oo",
        "...ooooo",
        "...-oo++",
    ] },
    // A pig.
    Creature { colors: [0xf7b0b8, 0xe0838f, 0xfdd5d6, 0xd95f78], rows: [
        "........",
        "........",
        ".---....",
        ".-r--ooo",
        "..--oooo",
        "..oooooo",
        "..oo#ooo",
        ".ooo#ooo",
        ".oooo---",
        ".oroo-#-",
        ".oooo---",
        "..oooooo",
        "...oo###",
        "....-ooo",
        "..oooo++",
        "..-oo+++",
    ] },
    // A cat.
    Creature { colors: [0x565370, 0x3f3c58, 0xf2eee6, 0xc8e85a], rows: [
        "........",
        "..o.....",
        "..oo....",
        "..o+o...",
        "..o+oo-o",
        "..oooo-o",
        "..oooooo",
        "..or#roo",
        ".oor#roo",
        ".+ooooo+",
        ".oooo++#",
        "..+oo+#+",
        "...ooo++",
        "....-ooo",
        "...ooo++",
        "...oo+++",
    ] },
    // A fox.
    Creature { colors: [0xf07f2a, 0xc2571c, 0xfff4e2, 0x5a3426], rows: [
        "........",
        "..r.....",
        "..rr....",
        "..o+o...",
        "..o++ooo",
        "..oooooo",
        "..oooooo",
        ".ooo##oo",
        ".++oo#oo",
        ".++++ooo",
        "..++++oo",
        "....+++#",
        ".....+++",
        "....--++",
        "...ooo++",
        "...oo+++",
    ] },
    // A bear.
    Creature { colors: [0x94603a, 0x6f4328, 0xe3bd8c, 0xc8452f], rows: [
        "........",
        "..oo....",
        ".o++o...",
        ".o+ooooo",
        "..oooooo",
        "..oooooo",
        ".oooo#oo",
        ".oooo#oo",
        ".ooooo++",
        ".oooo++#",
        ".-ooo+++",
        "..-oo+##",
        "...--o++",
        "..rrrrrr",
        ".oooorrr",
        ".-oooooo",
    ] },
    // An owl.
    Creature { colors: [0x8a6d55, 0x5f4838, 0xf0e2c8, 0xf5b428], rows: [
        "........",
        ".--.....",
        "..--oooo",
        "..oo--oo",
        "..o+++-o",
        ".o+rrr+o",
        ".o+r#r+o",
        ".o+rrr+r",
        ".oo+++or",
        ".-oooooo",
        ".--o++++",
        ".--+-++-",
        ".--+++++",
        ".--++-++",
        "..-o++++",
        "...oorr+",
    ] },
    // An octopus.
    Creature { colors: [0x9b59c7, 0x733d9e, 0xcf9fea, 0xf59fb0], rows: [
        "........",
        ".....ooo",
        "....o+oo",
        "...o+ooo",
        "...ooooo",
        "...ooooo",
        "...wwwoo",
        "...w#woo",
        "...w#woo",
        ".o..oooo",
        ".o.oooo#",
        ".ooo-ooo",
        "..r.oo.o",
        "...oo..o",
        ".roo..or",
        ".....oo.",
    ] },
    // A dragon.
    Creature { colors: [0xd13b36, 0x9c2730, 0xffe2a0, 0xffc62e], rows: [
        "........",
        "..+.....",
        "..+....-",
        "..++..--",
        "...+oooo",
        ".-.ooooo",
        ".--o##oo",
        "..-orr#o",
        "...or#oo",
        "...ooooo",
        "....oo#o",
        "....oooo",
        "....#w##",
        "..-.-ooo",
        ".---oo++",
        ".--ooo++",
    ] },
    // A thing of stone.
    Creature { colors: [0x8792a3, 0x5f6879, 0xb9c3d0, 0x5ff0f0], rows: [
        "........",
        "...+++++",
        "..++oooo",
        "..+oooor",
        "..oooooo",
        "..------",
        "..o###-o",
        "..o#rr-o",
        "..oooo-o",
        "..-ooo--",
        "..-ooooo",
        "..-o####",
        "...-oooo",
        ".++-----",
        ".+oo-oor",
        ".ooo-orr",
    ] },
];

impl Creature {
    fn color_at(&self, x: isize, y: isize) -> Option<u32> {
        let letter = |x: isize, y: isize| {
            let row = self.rows.get(usize::try_from(y).ok()?)?.as_bytes();
            row.get(usize::try_from(x.min(SIZE as isize - 1 - x)).ok()?).copied().filter(|&letter| letter != b'.')
        };
        let is_beside = [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().any(|(dx, dy)| letter(x + dx, y + dy).is_some());
        match letter(x, y) {
            Some(b'w') => Some(0xffffff),
            Some(letter) => {
                Some(b"o-+r".iter().position(|&known| known == letter).map_or(OUTLINE, |at| self.colors[at]))
            }
            None => is_beside.then_some(OUTLINE),
        }
    }
}

/// It stands on the foot of the bitmap. Every dot is the same whole number of pixels.
pub fn draw(level: i32, bitmap: &mut Bitmap) {
    let Some(creature) = usize::try_from(level - 1).ok().and_then(|index| CREATURES.get(index)) else { return };
    let side = bitmap.width() as isize;
    // The outermost dots may lose a pixel.
    let dot = ((side + 2) / SIZE as isize).max(1);
    let spare = side - dot * SIZE as isize;
    let (mut line, mut drawn_row) = (Vec::new(), None);
    for (y, pixels) in (0..).zip(bitmap.make_mut_slice().chunks_mut(side.unsigned_abs())) {
        let row = (y - spare).div_euclid(dot);
        if drawn_row.replace(row) != Some(row) {
            let color = |x: isize| creature.color_at((x - spare / 2).div_euclid(dot), row).map(u32::to_be_bytes);
            line = (0..side)
                .map(|x| color(x).map(|[_, r, g, b]| Rgba8Pixel::new(r, g, b, 255)).unwrap_or_default())
                .collect();
        }
        pixels.copy_from_slice(&line);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_whole_and_every_letter_has_a_colour() {
        for row in CREATURES.iter().flat_map(|creature| creature.rows) {
            assert!(row.len() == SIZE / 2 && row.chars().all(|letter| ".#wo-+r".contains(letter)), "{row}");
        }
    }
}
