//! Pictures as sixel or PNG: each encoded once for a size, on a thread of its own, and shared.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, LazyLock, OnceLock};

use parking_lot::Mutex;
use png::{ColorType, Filter};

use super::cache::Cache;
use super::sixel;
use super::source::Picture;
use crate::term::colour::Rgb;

/// Pictures that may wait to be encoded. Any more are drawn in cells for the time being.
const QUEUE: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Protocol {
    Sixel,
    Kitty,
}

/// All that an encoded picture depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Format {
    pub picture: Picture,
    pub protocol: Protocol,
    pub pixels: (u32, u32),
    pub ground: Rgb,
}

/// Set once the work is done: to a whole sixel sequence or a PNG, or to `None` if it failed.
pub type Encoded = Arc<OnceLock<Option<Box<[u8]>>>>;

static ENCODED: LazyLock<Mutex<Cache<Format, Encoded>>> =
    LazyLock::new(|| Mutex::new(Cache::new(32 << 20)));

static WORKER: LazyLock<SyncSender<(Format, Encoded)>> = LazyLock::new(|| {
    let (sender, queue) = sync_channel::<(Format, Encoded)>(QUEUE);
    let work = move || {
        for (format, encoded) in queue {
            let bytes = catch_unwind(AssertUnwindSafe(|| encode(&format))).ok().flatten();
            let size = format.picture.weight() + bytes.as_ref().map_or(0, Vec::len);
            encoded.get_or_init(|| bytes.map(Vec::into_boxed_slice));
            ENCODED.lock().insert(format, encoded, size);
        }
    };
    // Without the thread the queue is closed, and every picture is drawn in cells.
    drop(std::thread::Builder::new().name("pictures".into()).spawn(work));
    sender
});

/// The encoded picture, which may not be ready yet. `None` if too many are waiting.
pub fn request(format: &Format) -> Option<Encoded> {
    let mut cache = ENCODED.lock();
    cache.get(format).or_else(|| {
        let encoded = Encoded::default();
        WORKER.try_send((format.clone(), encoded.clone())).ok()?;
        cache.insert(format.clone(), encoded.clone(), 0);
        Some(encoded)
    })
}

fn encode(
    &Format { ref picture, protocol, pixels: (width, height), ground }: &Format,
) -> Option<Vec<u8>> {
    let rgba = picture.pixels(width, height, ground)?.take();
    let pixels = Vec::from_iter(rgba.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]));
    match (protocol, picture.is_photo()) {
        (Protocol::Sixel, false) => Some(sixel::encode(&pixels, width as usize).into()),
        (Protocol::Sixel, true) => Some(sixel::encode_photo(&pixels, width as usize).into()),
        // Flat fills pack best as they are.
        (Protocol::Kitty, false) => png(&rgba, (width, height), ColorType::Rgba, Filter::NoFilter),
        (Protocol::Kitty, true) => {
            // The lowest two bits cannot be seen, and would take a third of the bytes.
            let rgb = Vec::from_iter(pixels.as_flattened().iter().map(|channel| channel & !3));
            png(&rgb, (width, height), ColorType::Rgb, Filter::Paeth)
        }
    }
}

fn png(data: &[u8], size: (u32, u32), colours: ColorType, filter: Filter) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.0, size.1);
    encoder.set_color(colours);
    encoder.set_filter(filter);
    let mut writer = encoder.write_header().ok()?;
    writer.write_image_data(data).ok()?;
    writer.finish().ok()?;
    Some(bytes)
}
