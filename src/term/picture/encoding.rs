//! Pictures as sixel or PNG: each encoded once for a size, on a thread of its own, and shared.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, LazyLock, OnceLock};

use parking_lot::Mutex;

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
            let size = format.picture.svg().len() + bytes.as_ref().map_or(0, Vec::len);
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
    match protocol {
        Protocol::Sixel => {
            let pixels = Vec::from_iter(rgba.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]));
            Some(sixel::encode(&pixels, width as usize).into())
        }
        Protocol::Kitty => png(&rgba, width, height).ok(),
    }
}

fn png(rgba: &[u8], width: u32, height: u32) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    // Flat fills pack best as they are.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    writer.finish()?;
    Ok(bytes)
}
