//! The skin that is shown, and its sprites as textures.

use std::collections::HashMap;

use egui::{
    Color32, ColorImage, Context, Id, Mesh, Rect, TextureHandle, TextureOptions, pos2, vec2,
};
use sokoforge_render::{Skin, Sprite};

/// Up to this many pixels a square, each size has a texture of its own.
const MAX_EXACT_SIDE: u32 = 32;
/// Above that, there is one for every so many pixels, so that zooming makes few.
const SIDE_STEP: u32 = 16;

/// It is kept in the window's memory, since every picture of a board needs it.
#[derive(Clone, Default)]
struct Shown {
    skin: Option<Skin>,
    /// By the side of a sprite.
    textures: HashMap<u32, TextureHandle>,
}

/// All sprites, for squares of some size.
pub(super) struct Sheet {
    texture: TextureHandle,
    /// In shares of the texture. Without it, a sprite's edge would be blended with the next one.
    inset: f32,
}

fn with_shown<T>(context: &Context, act: impl FnOnce(&mut Shown) -> T) -> T {
    context.data_mut(|data| act(data.get_temp_mut_or_default(Id::unique("skin"))))
}

pub(super) fn follow(context: &Context, skin: Option<&Skin>) {
    if shown(context).as_ref() != skin {
        let new = Shown { skin: skin.cloned(), textures: HashMap::new() };
        // Freeing a texture must wait until the memory is let go of.
        drop(with_shown(context, |shown| std::mem::replace(shown, new)));
    }
}

pub(super) fn shown(context: &Context) -> Option<Skin> {
    with_shown(context, |shown| shown.skin.clone())
}

impl Sheet {
    /// `scale` is the size of a square, in points. `None` without a skin.
    pub(super) fn at(context: &Context, scale: f32) -> Option<Self> {
        let (skin, pixels) = (shown(context)?, (scale * context.pixels_per_point()).round() as u32);
        let side =
            if pixels <= MAX_EXACT_SIDE { pixels } else { pixels.next_multiple_of(SIDE_STEP) };
        let side = side.clamp(1, skin.side());
        let is_crisp = skin.is_pixel_art() && side == skin.side();
        let texture = with_shown(context, |shown| shown.textures.get(&side).cloned())
            .unwrap_or_else(|| {
                let sheet = skin.sheet(side);
                let image = ColorImage::from_rgba_unmultiplied([sheet.width() as usize; 2], &sheet);
                let options =
                    if is_crisp { TextureOptions::NEAREST } else { TextureOptions::LINEAR };
                let texture = context.load_texture("skin", image, options);
                with_shown(context, |shown| shown.textures.insert(side, texture.clone()));
                texture
            });
        let texels = if is_crisp || side == pixels { 0.01 } else { 0.5 };
        Some(Self { texture, inset: texels / (Sprite::PER_ROW * side) as f32 })
    }

    pub(super) fn mesh(&self) -> Mesh {
        Mesh::with_texture(self.texture.id())
    }

    pub(super) fn add(&self, mesh: &mut Mesh, sprite: Sprite, place: Rect) {
        let share = 1.0 / Sprite::PER_ROW as f32;
        let [x, y] = sprite.place().map(|it| it as f32 * share);
        let part = Rect::from_min_size(pos2(x, y), vec2(share, share)).shrink(self.inset);
        mesh.add_rect_with_uv(place, part, Color32::WHITE);
    }
}
