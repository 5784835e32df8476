//! Single pictures, as cameras, scanners and editors save them.

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType as Colours, ImageEncoder};
use tavern::picture_file::{PictureFile, clean_svg};
use tavern::term::Photo;

use crate::harness::photos::*;

const SIZE: (u32, u32) = (64, 32);

fn scaled(name: &str, bytes: &[u8]) -> Result<Photo, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    PictureFile::read(&folder.path().join(name))?.to_photo()
}

/// The middle of each quarter, with every channel taken to be off or on.
fn corners(photo: &Photo) -> [[u8; 3]; 4] {
    let image = image::load_from_memory(&photo.large).unwrap().into_rgb8();
    let at = |(x, y)| image.get_pixel(x * image.width() / 4, y * image.height() / 4).0;
    [(1, 1), (3, 1), (1, 3), (3, 3)].map(|quarter| at(quarter).map(|channel| channel / 128 * 255))
}

pub fn png(data: &[u8], colours: Colours) -> Vec<u8> {
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes).write_image(data, SIZE.0, SIZE.1, colours).unwrap();
    bytes
}

/// A JPEG whose header claims this size.
pub fn claiming(width: u16, height: u16) -> Vec<u8> {
    let mut bytes = jpeg(&quarters(SIZE), SIZE, 1);
    let frame = bytes.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
    bytes[frame + 5..][..4].copy_from_slice([height, width].map(u16::to_be_bytes).as_flattened());
    bytes
}

#[test]
fn each_of_the_eight_turns_stands_upright() {
    let stored_at = [
        [0, 1, 2, 3],
        [1, 0, 3, 2],
        [3, 2, 1, 0],
        [2, 3, 0, 1],
        [0, 2, 1, 3],
        [2, 0, 3, 1],
        [3, 1, 2, 0],
        [1, 3, 0, 2],
    ];
    for (turn, expected) in (1..).zip(stored_at) {
        let photo = scaled("a.jpg", &jpeg(&quarters(SIZE), SIZE, turn)).unwrap();
        assert_eq!(corners(&photo), expected.map(|corner| CORNERS[corner]), "{turn}");
        assert_eq!(photo.size, if turn < 5 { (64, 32) } else { (32, 64) });
    }
}

#[test]
fn every_kind_of_file_keeps_its_colours_whatever_it_is_called() {
    let deep = Vec::from_iter(quarters(SIZE).into_iter().flat_map(|channel| [channel; 2]));
    let with_video = [&jpeg(&quarters(SIZE), SIZE, 1)[..], b"ftypmp42\xff\xda"].concat();
    for (name, bytes) in [
        ("cmyk.jpg", &include_bytes!("../../fixtures/pictures/cmyk.jpg")[..]),
        ("progressive.JPEG", include_bytes!("../../fixtures/pictures/progressive.jpg")),
        ("lossy.webp", include_bytes!("../../fixtures/pictures/lossy.webp")),
        ("16 bits.png", &png(&deep, Colours::Rgb16)),
        ("really a png.jpg", &png(&quarters(SIZE), Colours::Rgb8)),
        ("really a jpeg.heic", &with_video),
    ] {
        assert_eq!(corners(&scaled(name, bytes).unwrap()), CORNERS, "{name}");
    }
    let grey = Vec::from_iter(quarters(SIZE).into_iter().step_by(3));
    let grey = corners(&scaled("grey.png", &png(&grey, Colours::L8)).unwrap());
    assert_eq!(grey, [255, 0, 0, 255].map(|level| [level; 3]));
}

#[test]
fn black_or_white_on_transparent_can_be_seen() {
    for ink in [0, 255] {
        let inked = quarters(SIZE).into_iter().step_by(3).flat_map(|alpha| [ink, alpha]);
        let photo = scaled("a.png", &png(&Vec::from_iter(inked), Colours::La8)).unwrap();
        assert_eq!(corners(&photo), [ink, !ink, !ink, ink].map(|level| [level; 3]));
    }
}

#[test]
fn a_large_picture_is_scaled_in_proportion_and_loses_its_metadata() {
    let source = jpeg(&quarters((3200, 200)), (3200, 200), 6);
    let photo = scaled("panorama.jpg", &source).unwrap();
    assert_eq!(photo.size, (64, 1024));
    let tells = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains(LOCATION);
    assert!(tells(&source) && !tells(&photo.large) && !tells(&photo.small));
}

#[test]
fn the_limits_are_above_real_cameras_and_need_no_decoding() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.jpg");
    let refusal = |bytes: Vec<u8>, length: Option<u64>| {
        std::fs::write(&path, bytes).unwrap();
        let file = std::fs::File::options().write(true).open(&path).unwrap();
        length.inspect(|&length| file.set_len(length).unwrap());
        PictureFile::read(&path).err()
    };
    assert_eq!(refusal(claiming(16_320, 12_240), None), None);
    assert!(refusal(claiming(16_000, 16_000), None).unwrap().contains("250 megapixels"));
    assert!(refusal(claiming(64, 32), Some(200_000_001)).unwrap().contains("200 MB"));
}

#[test]
fn an_editors_svg_keeps_its_drawing_and_loses_its_notes() {
    let saved = r##"<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!-- Made at SECRET, with no <text> and no <image> -->
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd" [
<!ENTITY ns_svg "http://www.w3.org/2000/svg">]>
<svg width="210mm" height="297mm" viewBox="0 0 210 297" xmlns="&ns_svg;" editor:export="/home/SECRET"
 xmlns:editor="http://editor.example/ns" xmlns:xlink="http://www.w3.org/1999/xlink" xml:space="preserve">
<title>SECRET</title><editor:view editor:name="SECRET"/><metadata><editor:gps>SECRET</editor:gps></metadata>
<style>.a{fill:red}</style><defs><path id="p" class="a" d="M0 0h99v99z"/></defs>
<g editor:label="SECRET"><use xlink:href="#p"/><text x="1"><tspan> </tspan></text></g></svg>"##;
    let clean = clean_svg(saved).unwrap();
    assert!(!clean.contains("SECRET") && clean.contains(r##"<use xlink:href="#p"/>"##), "{clean}");
    assert_eq!(scaled("a.SVG", saved.as_bytes()).unwrap().size, (724, 1024));
    assert!(clean_svg(&saved.replace("> </tspan", ">Hi</tspan")).unwrap_err().contains("paths"));
}
