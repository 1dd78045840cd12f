//! The screenshot, with the grid and the reading drawn over it.

use egui::emath::RectTransform;
use egui::{
    Align2, Color32, ColorImage, FontId, Painter, Pos2, Rect, Response, Role, Sense, Stroke,
    StrokeKind, TextureFilter, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, pos2, vec2,
};
use sokoforge_capture::{Grid, Reading, Screenshot};
use sokoforge_engine::{Draft, Square, Tile};
use sokoforge_render::{Ground, Scene};

use super::grip::Grip;
use crate::model::Capturing;
use crate::view::{paint, style};

/// These lie on any game's art, so they do not follow the theme.
const UNSURE: Color32 = Color32::from_rgb(0xff, 0xb0, 0x20);
const LINE: Color32 = Color32::from_rgb(0x3d, 0xc8, 0xff);
const SHADE: Color32 = Color32::from_black_alpha(150);
/// The side of the tile that says what a square was read as, as a share of the square's.
const BADGE: f32 = 0.46;
/// In squares, around the grid.
const MARGIN: f32 = 1.5;

#[derive(Default)]
pub(super) struct Stage {
    pub(super) shows_all: bool,
    /// With the digest of its screenshot.
    texture: Option<(u64, TextureHandle)>,
    /// The part of the picture in view. It stays while the grid is in it, so that nothing jumps.
    view: Option<Rect>,
    drag: Option<Drag>,
}

struct Drag {
    grip: Grip,
    from: Pos2,
    /// As it last was a grid.
    grid: Grid,
}

pub(super) enum Deed {
    Placed(Grid),
    Clicked(Square),
}

fn frame_of(grid: Grid) -> Rect {
    Rect::from_min_max(grid.origin().into(), grid.end().into())
}

fn square_of(grid: Grid, square: Square) -> Rect {
    Rect::from_min_size(grid.corner(square).into(), grid.pitch().into())
}

impl Stage {
    /// `is_for_one` tells whether a click names only its own square.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        capturing: &Capturing,
        size: Vec2,
        is_for_one: bool,
    ) -> Option<Deed> {
        let (response, painter) = ui.allocate_painter(size, Sense::CLICK | Sense::DRAG);
        response
            .widget_info(|| WidgetInfo::labeled(Role::Image, true, "The picture and its reading"));
        painter.rect_filled(response.rect, 0.0, ui.visuals().extreme_bg_color);
        let whole =
            Rect::from_min_size(Pos2::ZERO, capturing.screenshot.size().map(|it| it as f32).into());
        let texture = self.texture_of(ui, &capturing.screenshot)?;
        let view = self.view_of(whole, capturing);
        let scale = (response.rect.size() / view.size()).min_elem();
        let to_screen = RectTransform::from_to(
            view,
            Rect::from_center_size(response.rect.center(), view.size() * scale),
        );
        let all = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        painter.image(texture, to_screen.transform_rect(whole), all, Color32::WHITE);

        let grid = capturing.grid?;
        let placed = self.follow_drag(ui, &response, grid, to_screen);
        lines(
            &painter,
            self.drag.as_ref().map(|drag| drag.grid).or(placed).unwrap_or(grid),
            to_screen,
        );
        let Some(reading) = capturing.reading().filter(|_| self.drag.is_none() && placed.is_none())
        else {
            return placed.map(Deed::Placed);
        };
        marks(ui, &painter, reading, to_screen);
        let pointer = response.hover_pos().or(response.interact_pointer_pos())?;
        let square = grid.square_at(to_screen.inverse().transform_pos(pointer).into())?;
        for alike in if is_for_one { vec![square] } else { reading.alike(square) } {
            let place = to_screen.transform_rect(square_of(grid, alike));
            painter.rect(
                place,
                0.0,
                Color32::from_white_alpha(40),
                (2.0, Color32::WHITE),
                StrokeKind::Inside,
            );
        }
        let but = reading.unsure(square).map_or(String::new(), |unsure| format!(", but {unsure}"));
        let tip = format!("{square}: {}{but}", reading.tile(square).name());
        response.on_hover_text_at_pointer(tip).clicked().then_some(Deed::Clicked(square))
    }

    /// `None` if there are no pixels.
    fn texture_of(&mut self, ui: &Ui, screenshot: &Screenshot) -> Option<egui::TextureId> {
        let [width, height] = screenshot.size();
        if self.texture.as_ref().is_none_or(|(digest, _)| *digest != screenshot.digest()) {
            let step = width.max(height).div_ceil(ui.input(|input| input.max_texture_side)).max(1);
            let rows = screenshot.pixels().chunks(width.max(1)).step_by(step);
            let pixels = rows.flat_map(|row| row.iter().step_by(step)).map(|&it| paint::colour(it));
            let image =
                ColorImage::new([width, height].map(|side| side.div_ceil(step)), pixels.collect());
            let options =
                TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };
            let texture =
                (width * height > 0).then(|| ui.ctx().load_texture("screenshot", image, options));
            *self =
                Self { texture: texture.map(|it| (screenshot.digest(), it)), ..Self::default() };
        }
        self.texture.as_ref().map(|(_, texture)| texture.id())
    }

    fn view_of(&mut self, whole: Rect, capturing: &Capturing) -> Rect {
        let Some(grid) = capturing.grid else { return whole };
        let frame = frame_of(grid);
        // Where no board was found, the grid says nothing of where one is.
        if self.shows_all || (self.view.is_none() && capturing.reading().is_none()) {
            self.shows_all = true;
            self.view = None;
            return whole.union(frame).expand(whole.size().min_elem() * 0.02);
        }
        self.view.take_if(|view| !view.contains_rect(frame));
        *self.view.get_or_insert_with(|| frame.expand2(Vec2::from(grid.pitch()) * MARGIN))
    }

    /// The new grid, once it is let go.
    fn follow_drag(
        &mut self,
        ui: &Ui,
        response: &Response,
        grid: Grid,
        to_screen: RectTransform,
    ) -> Option<Grid> {
        let grip_at = |pointer| Grip::at(pointer, to_screen.transform_rect(frame_of(grid)));
        // Until the pointer has gone some way, the press may be a click.
        if response.drag_started()
            && let Some(from) = ui.input(|input| input.pointer.press_origin())
        {
            self.drag = Some(Drag { grip: grip_at(from), from, grid });
        }
        if let Some((drag, pointer)) = self.drag.as_mut().zip(response.interact_pointer_pos()) {
            drag.grid = drag
                .grip
                .dragged(grid, (pointer - drag.from) / to_screen.scale())
                .unwrap_or(drag.grid);
        }
        let grip = self.drag.as_ref().map(|drag| drag.grip).or(response.hover_pos().map(grip_at));
        if let Some(cursor) = grip.and_then(Grip::cursor) {
            ui.ctx().set_cursor_icon(cursor);
        }
        self.drag
            .take_if(|_| !response.dragged())
            .map(|drag| drag.grid)
            .filter(|moved| *moved != grid)
    }
}

fn lines(painter: &Painter, grid: Grid, to_screen: RectTransform) {
    let frame = to_screen.transform_rect(frame_of(grid));
    let [columns, rows] = grid.counts();
    let corner = |x, y| to_screen.transform_pos(grid.corner(Square::new(x, y)).into());
    let stroke = Stroke::new(1.0, LINE.gamma_multiply(0.7));
    (1..columns).for_each(|x| _ = painter.vline(corner(x, 0).x, frame.y_range(), stroke));
    (1..rows).for_each(|y| _ = painter.hline(frame.x_range(), corner(0, y).y, stroke));
    painter.rect_stroke(frame, 0.0, (2.0, LINE), StrokeKind::Middle);
    for handle in [frame.left_top(), frame.right_top(), frame.left_bottom(), frame.right_bottom()] {
        painter.circle(handle, 6.0, LINE, (1.5, Color32::BLACK));
    }
    for handle in
        [frame.center_top(), frame.center_bottom(), frame.left_center(), frame.right_center()]
    {
        painter.rect(
            Rect::from_center_size(handle, Vec2::splat(9.0)),
            0.0,
            LINE,
            (1.5, Color32::BLACK),
            StrokeKind::Outside,
        );
    }
}

/// A small tile on each square that is not plain floor, and a frame round each that is unsure.
fn marks(ui: &Ui, painter: &Painter, reading: &Reading, to_screen: RectTransform) {
    let (grid, theme) = (reading.grid(), style::theme(ui));
    let side = (Vec2::from(grid.pitch()) * to_screen.scale()).min_elem();
    let badge = (side * BADGE).floor().max(2.0);
    let sample = |&tile: &Tile| {
        let draft = Draft::from_diagram(&tile.symbol().to_string()).unwrap_or_default();
        Scene::new(&draft, &Ground::of(&draft), &theme).at_scale(badge).shapes()
    };
    let samples: Vec<_> = Tile::ALL.iter().map(sample).collect();
    for square in grid.squares() {
        let (place, tile) =
            (to_screen.transform_rect(square_of(grid, square)), reading.tile(square));
        if tile != Tile::Floor {
            let place = Rect::from_min_size(
                (place.max - Vec2::splat(badge + 2.0)).round(),
                Vec2::splat(badge),
            );
            painter.rect(
                place,
                0.0,
                paint::colour(theme.colour_of(Tile::Floor)),
                (1.0, SHADE),
                StrokeKind::Outside,
            );
            paint::shapes(painter, &samples[tile as usize], place.min, badge);
        }
        if reading.unsure(square).is_some() {
            painter.rect_stroke(
                place,
                0.0,
                ((side / 16.0).clamp(1.5, 3.5), UNSURE),
                StrokeKind::Inside,
            );
            let radius = (side * 0.17).min(11.0);
            if radius >= 4.0 {
                let centre = place.min + vec2(radius, radius);
                painter.circle_filled(centre, radius, UNSURE);
                painter.text(
                    centre,
                    Align2::CENTER_CENTER,
                    "?",
                    FontId::proportional((radius * 1.7).round()),
                    Color32::BLACK,
                );
            }
        }
    }
}
