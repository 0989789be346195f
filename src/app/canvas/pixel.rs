//! The canvas's pixel.

use slint::Color;
use slint::platform::software_renderer::{PremultipliedRgbaColor, TargetPixel};

use crate::cpu;

/// Two channels, each with a spare byte above it.
const LANES: u32 = 0x00ff_00ff;
const OPAQUE: u32 = 0xff00_0000;

/// Always opaque. It blends to exactly the colours that Slint's own pixels do, but two channels at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixel(u32);

impl Pixel {
    pub fn rgba(self) -> [u8; 4] {
        self.0.to_le_bytes()
    }

    /// Lays a row of a premultiplied bitmap over as many pixels.
    #[inline(always)]
    pub(in crate::app) fn lay_bitmap(pixels: &mut [Pixel], texels: &[[u8; 4]]) {
        lay(pixels, texels, u32::from_le_bytes);
    }

    /// Lays a row of a letter over as many pixels.
    #[inline(always)]
    pub(super) fn lay_ink(pixels: &mut [Pixel], coverage: &[[u8; 1]], ink: Color) {
        let ink = Pixel::from(ink).0;
        lay(
            pixels,
            coverage,
            #[inline(always)]
            |[share]| dimmed(ink, share.into()),
        );
    }

    /// Lays a share of `ink` over it, of 255.
    #[inline(always)]
    pub(super) fn tint(&mut self, ink: Pixel, share: u8) {
        *self = self.under(dimmed(ink.0, share.into()));
    }

    /// With a share of `other`, of 255. It rounds once, where `tint` rounds twice.
    #[inline(always)]
    pub(super) fn mixed(self, other: Pixel, share: u8) -> Pixel {
        let (own, other, share) = (self.rgba(), other.rgba(), u16::from(share));
        let channel = |at: usize| ((u16::from(own[at]) * (255 - share) + u16::from(other[at]) * share) / 255) as u8;
        Pixel::from_rgb(channel(0), channel(1), channel(2))
    }

    /// `color` is premultiplied.
    #[inline(always)]
    fn under(self, color: u32) -> Pixel {
        Pixel(dimmed(self.0, !color >> 24).wrapping_add(color))
    }
}

/// Each channel times `share`, over 255.
#[inline(always)]
fn dimmed(color: u32, share: u32) -> u32 {
    // The same as dividing by 255, for any product of two bytes.
    let divided = |product: u32| (product + 0x0001_0001 + (product >> 8 & LANES)) >> 8 & LANES;
    divided((color & LANES) * share) | divided((color >> 8 & LANES) * share) << 8
}

fn packed(color: PremultipliedRgbaColor) -> u32 {
    u32::from_le_bytes([color.red, color.green, color.blue, color.alpha])
}

/// In blocks, which the compiler makes vector code of.
#[inline(always)]
fn lay<const BYTES: usize>(pixels: &mut [Pixel], texels: &[[u8; BYTES]], color: impl Fn([u8; BYTES]) -> u32) {
    const BLOCK: usize = 8;
    let (Some(&last), Some(last_texels)) = (pixels.last_chunk::<BLOCK>(), texels.last_chunk::<BLOCK>()) else {
        return pixels.iter_mut().zip(texels).for_each(|(pixel, &texel)| *pixel = pixel.under(color(texel)));
    };
    for (block, texels) in pixels.as_chunks_mut::<BLOCK>().0.iter_mut().zip(texels.as_chunks::<BLOCK>().0) {
        // Much of a piece or an icon is clear.
        if *texels != [[0; BYTES]; BLOCK] {
            *block = std::array::from_fn(|index| block[index].under(color(texels[index])));
        }
    }
    // The last block overlaps the one before, so it was read before that was changed.
    if let Some(block) = pixels.last_chunk_mut::<BLOCK>() {
        *block = std::array::from_fn(|index| last[index].under(color(last_texels[index])));
    }
}

impl Default for Pixel {
    fn default() -> Pixel {
        Pixel(OPAQUE)
    }
}

impl From<Color> for Pixel {
    /// Leaves out the alpha.
    fn from(color: Color) -> Pixel {
        Pixel::from_rgb(color.red(), color.green(), color.blue())
    }
}

impl TargetPixel for Pixel {
    /// Most of a piece, an icon or a letter is either clear or solid.
    #[inline(always)]
    fn blend(&mut self, color: PremultipliedRgbaColor) {
        match color.alpha {
            0 => {}
            u8::MAX => *self = Pixel::from_rgb(color.red, color.green, color.blue),
            _ => *self = self.under(packed(color)),
        }
    }

    #[inline]
    fn blend_slice(pixels: &mut [Pixel], color: PremultipliedRgbaColor) {
        cpu::at_best(
            #[inline(always)]
            move || match color.alpha {
                0 => {}
                u8::MAX => pixels.fill(Pixel::from_rgb(color.red, color.green, color.blue)),
                _ => pixels.iter_mut().for_each(|pixel| *pixel = pixel.under(packed(color))),
            },
        );
    }

    #[inline(always)]
    fn from_rgb(red: u8, green: u8, blue: u8) -> Pixel {
        Pixel(u32::from_le_bytes([red, green, blue, 0]) | OPAQUE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_blends_as_slint_does() {
        for alpha in 0..=u8::MAX {
            let color = PremultipliedRgbaColor { alpha, red: alpha, green: alpha / 3, blue: 0 };
            for value in 0..=u8::MAX {
                let mut wanted = PremultipliedRgbaColor::from_rgb(value, !value, value ^ 0x55);
                let mut pixels = [Pixel::from_rgb(value, !value, value ^ 0x55); 2];
                wanted.blend(color);
                pixels[0].blend(color);
                Pixel::blend_slice(&mut pixels[1..], color);
                assert_eq!(pixels.map(Pixel::rgba), [[wanted.red, wanted.green, wanted.blue, wanted.alpha]; 2]);
            }
        }
    }

    #[test]
    fn a_row_of_any_length_is_laid_once_on_each_pixel() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..40 {
            let colors: Vec<PremultipliedRgbaColor> =
                (0..length).map(|_| Color::from_argb_encoded(random.u32(..)).into()).collect();
            let mut wanted: Vec<Pixel> = (0..length).map(|_| Pixel(random.u32(..) | OPAQUE)).collect();
            let mut laid = wanted.clone();
            Pixel::lay_bitmap(&mut laid, &colors.iter().map(|&it| packed(it).to_le_bytes()).collect::<Vec<_>>());
            wanted.iter_mut().zip(colors).for_each(|(pixel, color)| pixel.blend(color));
            assert_eq!(laid, wanted);
        }
    }
}
