// Filters an image of bytes: a blur that minds the edges, a change of brightness, and a count.
use xiom.io;

type Image = { width: Int; height: Int; pixels: Vec[UInt8]; }

fn blur(source: &Image, target: &mut Image) {
  let (width, height) = (source.width, source.height);
  for y in 0..height {
    for x in 0..width {
      var sum = 0;
      for dy in -1..=1 {
        for dx in -1..=1 {
          let (row, column) = (y + dy, x + dx);
          if row >= 0 && row < height && column >= 0 && column < width {
            sum += source.pixels[row * width + column] as Int;
          }
        }
      }
      target.pixels[y * width + x] = (sum / 9) as UInt8;
    }
  }
}

fn brighten(image: &mut Image, amount: Int32) {
  for pixel in &mut image.pixels { *pixel = (*pixel as Int32 + amount).clamp(0, 255) as UInt8; }
}

fn main() {
  var image = Image{ width: 320, height: 200, pixels: Vec[UInt8].new() };
  for i in 0..64000 { image.pixels.push((i * 7919 % 10007) as UInt8); }
  var blurred = image.clone();
  var total = 0;
  for round in 0..1000 {
    brighten(&mut image, (round % 7 - 3) as Int32);
    blur(&image, &mut blurred);
    for pixel in blurred.pixels {
      if pixel > 128 { total += 1; }
    }
  }
  io.println(total.to_str());
}
