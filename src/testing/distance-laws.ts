/**
 * A function under test.
 * @param first The earlier set of frames.
 * @param second The later set of frames.
 * @returns How unlike they are.
 */
export type Distance = (first: number[][], second: number[][]) => number;

/** The laws that {@link checkDistance} knows. docs/testing.md states each one. */
export const DISTANCE_LAWS = [
  'symmetric',
  'zeroOnEqual',
  'nonNegative',
  'positiveOnDifferent',
  'triangleInequality',
  'orderInvariant',
  'translationInvariant',
  'scaleInvariant',
  'rotationInvariant',
  'affineInvariant',
] as const;

/** The name of one of the {@link DISTANCE_LAWS}. */
export type DistanceLaw = (typeof DISTANCE_LAWS)[number];

type Sets = number[][][];
type Transform = (frame: number[]) => number[];

/** What a law is tried with. */
export interface Trial {
  distance: Distance;
  sets: Sets;
  random: () => number;
  /** Whether `value` is at most `limit`, but for the tolerance. */
  isAtMost(value: number, limit: number): boolean;
}

export interface Law {
  /** How many sets of frames it takes. */
  arity: number;
  /** Whether it can only be expected where no variance floor is reached. */
  needsWellConditioned?: boolean;
  /** Says how the law is broken, if it is. */
  fault(trial: Trial): string | undefined;
}

function copy(frames: number[][]): number[][] {
  return frames.map((frame) => [...frame]);
}

function unlessEqual({ isAtMost }: Trial, before: number, after: number, change: string): string | undefined {
  return isAtMost(before, after) && isAtMost(after, before) ? undefined : `it is ${before}, but ${after} ${change}`;
}

function translation(dimension: number, random: () => number): Transform {
  const offsets = Array.from({ length: dimension }, () => 20 * random() - 10);
  return (frame) => frame.map((value, j) => value + offsets[j]);
}

function scaling(dimension: number, random: () => number): Transform {
  const factors = Array.from({ length: dimension }, () => 4 ** (2 * random() - 1));
  return (frame) => frame.map((value, j) => value * factors[j]);
}

/** Turns the plane of each two neighbouring dimensions by an angle of its own. */
function rotation(dimension: number, random: () => number): Transform {
  const angles = Array.from({ length: dimension - 1 }, () => 2 * Math.PI * random());
  return (frame) => {
    const turned = [...frame];
    angles.forEach((angle, j) => {
      const [x, y, cos, sin] = [turned[j], turned[j + 1], Math.cos(angle), Math.sin(angle)];
      [turned[j], turned[j + 1]] = [cos * x - sin * y, sin * x + cos * y];
    });
    return turned;
  };
}

/** Rotations on both sides of a scaling give an invertible matrix whose condition number is bounded. */
function affineMap(dimension: number, random: () => number): Transform {
  const steps = [rotation, scaling, rotation, translation].map((create) => create(dimension, random));
  return (frame) => steps.reduce((mapped, step) => step(mapped), frame);
}

function invariance(create: (dimension: number, random: () => number) => Transform, change: string): Law {
  return {
    arity: 2,
    needsWellConditioned: true,
    fault(trial) {
      const { distance, sets, random } = trial;
      const [a, b] = sets;
      const transform = create(a[0].length, random);
      return unlessEqual(trial, distance(a, b), distance(a.map(transform), b.map(transform)), change);
    },
  };
}

function shuffle(frames: number[][], random: () => number): number[][] {
  const keyed = frames.map((frame) => ({ frame, key: random() }));
  return keyed.sort((x, y) => x.key - y.key).map(({ frame }) => frame);
}

/** `finite` and `pure` are asked of every distance. */
export const LAWS: Record<DistanceLaw | 'finite' | 'pure', Law> = {
  finite: {
    arity: 2,
    fault({ distance, sets: [a, b] }) {
      // Ratios of distances fail on equal and nearly equal sets.
      const near = a.map((frame, i) => frame.map((value) => (i === 0 ? value + 1e-7 : value)));
      const others = {
        'the second': b,
        'a copy of itself': copy(a),
        'a copy with its first frame moved by 1e-7': near,
      };
      for (const [name, other] of Object.entries(others)) {
        const value = distance(a, other);
        if (!Number.isFinite(value)) return `it is ${value} between the first set and ${name}`;
      }
      return undefined;
    },
  },
  pure: {
    arity: 2,
    fault({ distance, sets: [a, b] }) {
      const before = JSON.stringify([a, b]);
      const [once, again] = [distance(a, b), distance(a, b)];
      if (JSON.stringify([a, b]) !== before) return 'it changed its arguments';
      return once === again ? undefined : `it is ${once}, and then ${again} for the same arguments`;
    },
  },
  symmetric: {
    arity: 2,
    fault(trial) {
      const { distance, sets } = trial;
      return unlessEqual(trial, distance(sets[0], sets[1]), distance(sets[1], sets[0]), 'with the sets swapped');
    },
  },
  zeroOnEqual: {
    arity: 1,
    fault({ distance, sets: [a], isAtMost }) {
      const value = distance(a, copy(a));
      return isAtMost(Math.abs(value), 0) ? undefined : `it is ${value} between the set and a copy of it`;
    },
  },
  nonNegative: {
    arity: 2,
    fault({ distance, sets: [a, b] }) {
      const value = Math.min(distance(a, b), distance(a, copy(a)));
      return value >= 0 ? undefined : `it is ${value} between the first set and the second, or a copy of itself`;
    },
  },
  positiveOnDifferent: {
    arity: 2,
    needsWellConditioned: true,
    fault({ distance, sets: [a, b] }) {
      const value = distance(a, b);
      return value > 0 || String(a) === String(b) ? undefined : `it is ${value} between two different sets`;
    },
  },
  triangleInequality: {
    arity: 3,
    fault({ distance, sets: [a, b, c], isAtMost }) {
      const [direct, detour] = [distance(a, c), distance(a, b) + distance(b, c)];
      return isAtMost(direct, detour) ? undefined : `it is ${direct}, but ${detour} by way of the second set`;
    },
  },
  orderInvariant: {
    arity: 2,
    needsWellConditioned: true,
    fault(trial) {
      const { distance, sets, random } = trial;
      const shuffled = distance(shuffle(sets[0], random), shuffle(sets[1], random));
      return unlessEqual(trial, distance(sets[0], sets[1]), shuffled, 'with the frames shuffled');
    },
  },
  translationInvariant: /* @__PURE__ */ invariance(translation, 'with one vector added to every frame'),
  scaleInvariant: /* @__PURE__ */ invariance(scaling, 'with each dimension scaled'),
  rotationInvariant: /* @__PURE__ */ invariance(rotation, 'with every frame rotated'),
  affineInvariant: /* @__PURE__ */ invariance(affineMap, 'after an invertible affine map of every frame'),
};
