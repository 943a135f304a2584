// Traces rays among spheres, passing small structs of floats by value.
use xiom.io;

type Vector = { x: Float64; y: Float64; z: Float64; }
type Sphere = { centre: Vector; radius: Float64; }
type Hit = { distance: Float64; sphere: Int; }

fn plus(a: Vector, b: Vector) -> Vector { Vector{ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z } }

fn times(a: Vector, k: Float64) -> Vector { Vector{ x: a.x * k, y: a.y * k, z: a.z * k } }

fn dot(a: Vector, b: Vector) -> Float64 { a.x * b.x + a.y * b.y + a.z * b.z }

fn unit(a: Vector) -> Vector { times(a, 1.0 / dot(a, a).sqrt()) }

fn nearest(spheres: &Vec[Sphere], origin: Vector, direction: Vector) -> Option[Hit] {
  var best: Option[Hit] = None;
  for i in 0..spheres.len() {
    let offset = plus(spheres[i].centre, times(origin, -1.0));
    let along = dot(offset, direction);
    let gap = along * along - dot(offset, offset) + spheres[i].radius * spheres[i].radius;
    if gap < 0.0 { continue; }
    let distance = along - gap.sqrt();
    if distance < 0.001 || best is Some(hit) && hit.distance <= distance { continue; }
    best = Some(Hit{ distance: distance, sphere: i });
  }
  best
}

fn shade(spheres: &Vec[Sphere], origin: Vector, direction: Vector, depth: Int) -> Float64 {
  match nearest(spheres, origin, direction) {
    Some(hit) if depth > 0 => {
      let point = plus(origin, times(direction, hit.distance));
      let normal = unit(plus(point, times(spheres[hit.sphere].centre, -1.0)));
      let bounced = plus(direction, times(normal, -2.0 * dot(direction, normal)));
      0.2 * normal.y + 0.7 * shade(spheres, point, bounced, depth - 1)
    }
    _ => 0.5 + 0.5 * direction.y,
  }
}

fn main() {
  var spheres = Vec[Sphere].new();
  for i in 0..36 {
    let centre = Vector{ x: (i % 6) as Float64 - 2.5, y: (i / 6) as Float64 - 2.5, z: 6.0 };
    spheres.push(Sphere{ centre: centre, radius: 0.45 });
  }
  let eye = Vector{ x: 0.0, y: 0.0, z: 0.0 };
  var total = 0.0;
  for row in -800..800 {
    for column in -800..800 {
      let direction = unit(Vector{ x: column as Float64, y: row as Float64, z: 1600.0 });
      total += shade(&spheres, eye, direction, 5);
    }
  }
  io.println((total as Int).to_str());
}
