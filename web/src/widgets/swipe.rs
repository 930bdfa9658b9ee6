//! Scrolling with a finger, and gliding on after it.

use gloo_timers::future::TimeoutFuture;
use web_sys::PointerEvent;

use super::Viewport;
use crate::browser::Task;

const FRAME_MILLISECONDS: u32 = 16;
/// What is left of the speed after a frame.
const FRICTION: f64 = 0.96;
/// In pixels a millisecond.
const MIN_SPEED: f64 = 0.05;
/// A finger that has rested this long has no speed.
const REST_MILLISECONDS: f64 = 80.0;

#[derive(Default)]
pub struct Swipe {
    y: f64,
    time: f64,
    speed: f64,
    glide: Option<Task>,
}

impl Swipe {
    pub fn press(&mut self, event: &PointerEvent) {
        *self = Self {
            y: event.client_y().into(),
            time: event.time_stamp(),
            ..Self::default()
        };
    }

    pub fn drag(&mut self, event: &PointerEvent, viewport: &Viewport) {
        if event.pointer_type() != "touch" {
            return;
        }
        let pixels = self.y - f64::from(event.client_y());
        let speed = pixels / (event.time_stamp() - self.time).max(1.0);
        let smoothed = f64::midpoint(self.speed, speed);
        self.press(event);
        self.speed = smoothed;
        scroll(viewport, pixels);
    }

    pub fn release(&mut self, event: &PointerEvent, viewport: &Viewport) {
        if event.time_stamp() - self.time > REST_MILLISECONDS {
            return;
        }
        let mut speed = self.speed;
        let viewport = viewport.clone();
        self.glide = Some(Task::spawn(async move {
            while speed.abs() > MIN_SPEED && !viewport.is_following() {
                scroll(&viewport, speed * f64::from(FRAME_MILLISECONDS));
                speed *= FRICTION;
                TimeoutFuture::new(FRAME_MILLISECONDS).await;
            }
        }));
    }
}

fn scroll(viewport: &Viewport, pixels: f64) {
    viewport.scroll_to(viewport.top() + pixels / viewport.row_height);
}
