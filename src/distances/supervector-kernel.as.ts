// Floats are 32 bits wide. Vectors of a frame's length are padded to whole 128-bit lanes, to `rowBytes`.
// An aligned frame is followed by three pairs: the index of a component, and its share of the frame.

/**
 * Writes the indices and log-densities of the frame's three likeliest components after it. For each group of four
 * components, `table` holds their peak log-densities, then their means and `−½ / variance` in each dimension.
 */
export function rank(table: usize, groups: i32, frame: usize, dimension: i32, scratch: usize): void {
  const end = frame + (usize(dimension) << 2);
  let first = -f32.MAX_VALUE;
  let second = first;
  let third = first;
  let firstIndex = 0;
  let secondIndex = 0;
  let thirdIndex = 0;
  for (let group = 0; group < groups; group++) {
    let logs = v128.load(table);
    table += 16;
    for (let at = frame; at < end; at += 4, table += 32) {
      const offset = f32x4.sub(v128.load32_splat(at), v128.load(table));
      logs = f32x4.add(logs, f32x4.mul(f32x4.mul(offset, offset), v128.load(table, 16)));
    }
    v128.store(scratch + (usize(group) << 4), logs);
  }
  for (let index = 0; index < 4 * groups; index++) {
    const log = load<f32>(scratch + (usize(index) << 2));
    if (!(log > third)) continue;
    thirdIndex = select(secondIndex, index, log > second);
    third = min(second, log);
    secondIndex = select(firstIndex, select(index, secondIndex, log > second), log > first);
    second = min(first, max(second, log));
    firstIndex = select(index, firstIndex, log > first);
    first = max(first, log);
  }
  store<f32>(end, f32(firstIndex));
  store<f32>(end, first, 4);
  store<f32>(end, f32(secondIndex), 8);
  store<f32>(end, second, 12);
  store<f32>(end, f32(thirdIndex), 16);
  store<f32>(end, third, 20);
}

/** Adds `count` aligned frames, `stride` bytes apart, to each component's soft sum and, after it, its soft count. */
export function accumulate(
  sums: usize,
  rowBytes: usize,
  frame: usize,
  stride: usize,
  count: i32,
  dimension: i32,
): void {
  for (; count > 0; count--, frame += stride) {
    const pairs = frame + (usize(dimension) << 2);
    for (let pair = pairs; pair < pairs + 24; pair += 8) {
      const row = sums + usize(i32(load<f32>(pair))) * (rowBytes + 16);
      const share = v128.load32_splat(pair, 4);
      for (let at: usize = 0; at < rowBytes; at += 16) {
        v128.store(row + at, f32x4.add(v128.load(row + at), f32x4.mul(share, v128.load(frame + at))));
      }
      v128.store(row + rowBytes, f32x4.add(v128.load(row + rowBytes), share));
    }
  }
}

function sumLanes(vector: v128): f64 {
  const low = f32x4.extract_lane(vector, 0) + f32x4.extract_lane(vector, 1);
  return f64(low + f32x4.extract_lane(vector, 2) + f32x4.extract_lane(vector, 3));
}

/**
 * The cosine between the shifts that two sets of sums give the means, or NaN if one gives none.
 * For each component, `model` holds its mean, then `√(weight / variance)`.
 */
export function cosine(
  model: usize,
  components: i32,
  rowBytes: usize,
  first: usize,
  second: usize,
  relevance: f32,
): f64 {
  const prior = f32x4.splat(max<f32>(relevance, 1e-20));
  let aa = f32x4.splat(0);
  let bb = aa;
  let ab = aa;
  for (; components > 0; components--) {
    const countA = v128.load(first + rowBytes);
    const countB = v128.load(second + rowBytes);
    const scaleA = f32x4.div(f32x4.splat(1), f32x4.add(countA, prior));
    const scaleB = f32x4.div(f32x4.splat(1), f32x4.add(countB, prior));
    for (let at: usize = 0; at < rowBytes; at += 16) {
      const mean = v128.load(model + at);
      const metric = v128.load(model + rowBytes + at);
      const a = f32x4.mul(f32x4.mul(f32x4.sub(v128.load(first + at), f32x4.mul(countA, mean)), scaleA), metric);
      const b = f32x4.mul(f32x4.mul(f32x4.sub(v128.load(second + at), f32x4.mul(countB, mean)), scaleB), metric);
      aa = f32x4.add(aa, f32x4.mul(a, a));
      bb = f32x4.add(bb, f32x4.mul(b, b));
      ab = f32x4.add(ab, f32x4.mul(a, b));
    }
    model += 2 * rowBytes;
    first += rowBytes + 16;
    second += rowBytes + 16;
  }
  return sumLanes(ab) / sqrt(sumLanes(aa) * sumLanes(bb));
}
