// Floats are 64 bits wide, unless a name says otherwise. Rows of a frame's length are padded to whole lanes: `rowBytes`.
// An aligned frame is followed by pairs: the index of a component, and its posterior probability.

/** `sum + scale · (value − mean)²`, for the two components whose means lie at `table`. */
function addTerm(sum: v128, value: v128, table: usize): v128 {
  const offset = f64x2.sub(value, v128.load(table));
  return f64x2.add(sum, f64x2.mul(f64x2.mul(offset, offset), v128.load(table, 64)));
}

/**
 * Writes each component's weighted log-density at the frame. For each group of eight components, `table` holds their
 * log-densities at their means, then their means and `−½ / variance` in each dimension.
 */
export function logDensities(table: usize, groups: i32, frame: usize, dimension: i32, out: usize): void {
  const end = frame + (usize(dimension) << 3);
  for (; groups > 0; groups--, out += 64) {
    let a = v128.load(table);
    let b = v128.load(table, 16);
    let c = v128.load(table, 32);
    let d = v128.load(table, 48);
    table += 64;
    for (let at = frame; at < end; at += 8, table += 128) {
      const value = v128.load64_splat(at);
      a = inline.always(addTerm(a, value, table));
      b = inline.always(addTerm(b, value, table + 16));
      c = inline.always(addTerm(c, value, table + 32));
      d = inline.always(addTerm(d, value, table + 48));
    }
    v128.store(out, a);
    v128.store(out, b, 16);
    v128.store(out, c, 32);
    v128.store(out, d, 48);
  }
}

/** Writes the index and value of each of the three highest log-densities, the highest first. */
export function highestThree(logs: usize, count: i32, out: usize): void {
  let first = -f64.MAX_VALUE;
  let second = first;
  let third = first;
  let firstIndex = 0;
  let secondIndex = 0;
  let thirdIndex = 0;
  for (let index = 0; index < count; index++) {
    const log = load<f64>(logs + (usize(index) << 3));
    if (!(log > third)) continue;
    thirdIndex = select(secondIndex, index, log > second);
    third = min(second, log);
    secondIndex = select(firstIndex, select(index, secondIndex, log > second), log > first);
    second = min(first, max(second, log));
    firstIndex = select(index, firstIndex, log > first);
    first = max(first, log);
  }
  store<f64>(out, f64(firstIndex));
  store<f64>(out, first, 8);
  store<f64>(out, f64(secondIndex), 16);
  store<f64>(out, second, 24);
  store<f64>(out, f64(thirdIndex), 32);
  store<f64>(out, third, 40);
}

/** Adds an aligned frame to the soft sum of each of its components, and to the soft count that follows that sum. */
function addFrame<T>(sums: usize, rowBytes: usize, frame: usize, dimension: i32, pairs: i32): void {
  for (let pair = frame + usize(dimension) * sizeof<T>(); pairs > 0; pairs--, pair += 2 * sizeof<T>()) {
    let row = sums + usize(i32(load<T>(pair))) * (rowBytes + 16);
    const share = f64x2.splat(f64(load<T>(pair + sizeof<T>())));
    for (let at = frame, end = row + rowBytes; row < end; row += 16, at += 2 * sizeof<T>()) {
      const values = sizeof<T>() == 4 ? f64x2.promote_low_f32x4(v128.load64_zero(at)) : v128.load(at);
      v128.store(row, f64x2.add(v128.load(row), f64x2.mul(share, values)));
    }
    v128.store(row, f64x2.add(v128.load(row), share));
  }
}

export function accumulate(sums: usize, rowBytes: usize, frame: usize, dimension: i32, pairs: i32): void {
  addFrame<f64>(sums, rowBytes, frame, dimension, pairs);
}

/** Accumulates `count` frames of 32-bit floats, `stride` bytes apart, with three pairs each. */
export function accumulate32(
  sums: usize,
  rowBytes: usize,
  frame: usize,
  dimension: i32,
  stride: usize,
  count: i32,
): void {
  for (; count > 0; count--, frame += stride) inline.always(addFrame<f32>(sums, rowBytes, frame, dimension, 3));
}

/** MAP adaptation: turns each soft sum into the shift of its component's mean, `(sum − n · mean) / (n + relevance)`. */
export function shiftMeans(means: usize, components: i32, rowBytes: usize, sums: usize, relevance: f64): void {
  for (; components > 0; components--, means += rowBytes, sums += rowBytes + 16) {
    const count = load<f64>(sums + rowBytes);
    if (count == 0) continue;
    const scale = f64x2.splat(1 / (count + relevance));
    for (let at: usize = 0; at < rowBytes; at += 16) {
      const expected = f64x2.mul(f64x2.splat(count), v128.load(means + at));
      v128.store(sums + at, f64x2.mul(f64x2.sub(v128.load(sums + at), expected), scale));
    }
  }
}

function sumLanes(vector: v128): f64 {
  return f64x2.extract_lane(vector, 0) + f64x2.extract_lane(vector, 1);
}

/** The cosine between two sets of shifts, each scaled by `metric`. It is NaN if one of them is 0. */
export function cosineOfShifts(metric: usize, components: i32, rowBytes: usize, first: usize, second: usize): f64 {
  let aa = f64x2.splat(0);
  let bb = aa;
  let ab = aa;
  for (; components > 0; components--, metric += rowBytes, first += rowBytes + 16, second += rowBytes + 16) {
    for (let at: usize = 0; at < rowBytes; at += 16) {
      const a = f64x2.mul(v128.load(first + at), v128.load(metric + at));
      const b = f64x2.mul(v128.load(second + at), v128.load(metric + at));
      aa = f64x2.add(aa, f64x2.mul(a, a));
      bb = f64x2.add(bb, f64x2.mul(b, b));
      ab = f64x2.add(ab, f64x2.mul(a, b));
    }
  }
  return sumLanes(ab) / sqrt(sumLanes(aa) * sumLanes(bb));
}
