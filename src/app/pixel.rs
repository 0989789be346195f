//! The pixel that a host with a buffer of its own draws into.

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

    #[inline(always)]
    fn under(self, color: PremultipliedRgbaColor) -> Pixel {
        let showing = u32::from(u8::MAX - color.alpha);
        // The same as dividing by 255, for any product of two bytes.
        let dim = |lanes: u32| {
            let product = lanes * showing;
            (product + 0x0001_0001 + (product >> 8 & LANES)) >> 8 & LANES
        };
        let dimmed = dim(self.0 & LANES) | dim(self.0 >> 8 & 0xff) << 8;
        Pixel(dimmed.wrapping_add(Pixel::from_rgb(color.red, color.green, color.blue).0))
    }
}

impl Default for Pixel {
    fn default() -> Pixel {
        Pixel(OPAQUE)
    }
}

impl TargetPixel for Pixel {
    /// Most of a piece, an icon or a letter is either clear or solid.
    #[inline(always)]
    fn blend(&mut self, color: PremultipliedRgbaColor) {
        match color.alpha {
            0 => {}
            u8::MAX => *self = Pixel::from_rgb(color.red, color.green, color.blue),
            _ => *self = self.under(color),
        }
    }

    #[inline]
    fn blend_slice(pixels: &mut [Pixel], color: PremultipliedRgbaColor) {
        cpu::at_best(
            #[inline(always)]
            move || match color.alpha {
                0 => {}
                u8::MAX => pixels.fill(Pixel::from_rgb(color.red, color.green, color.blue)),
                _ => pixels.iter_mut().for_each(|pixel| *pixel = pixel.under(color)),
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
}
