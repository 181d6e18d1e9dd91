import { tableOf } from './embedding-table.js';
import { accumulate, WEIGHT } from './frame.js';
import { type Cluster, createCluster, overallLevel, type Piece, total, typicalNorm } from './piece.js';

/**
 * How much fit two sums of embeddings lose if one direction must describe both, `|a| + |b| − |a + b|`, from their lengths
 * and their dot product. This is Ward's criterion, for directions.
 */
export function mergeLoss(a: number, b: number, ab: number): number {
  return a + b - Math.sqrt(Math.abs(a * a + b * b + 2 * ab));
}

/** Two square tables. Clustering is never interrupted, so all streams share them. */
let tables: Float64Array | undefined;

/** Pieces on their way to clusters. A cluster is known by the index of one of its pieces. Losses are in frames' worth. */
export class Agglomeration {
  /** The clusters that are left. */
  readonly left: number[] = [];
  readonly clusters: Cluster[] = [];
  /** For each piece, its cluster. */
  readonly owners: number[] = [];
  /** The length of a typical frame's embedding. */
  readonly unit: number;
  /** The weight and the mean level of all the pieces. */
  readonly weight: number;
  readonly level: number;
  private readonly size: number;
  /** The dot products of the clusters' sums. */
  private readonly dots: Float64Array;
  /** What merging each pair would lose, or `Infinity` once it is refused. */
  private readonly losses: Float64Array;
  /** For each cluster, the length of its sum, and the cluster with which it would lose least. */
  private readonly norms: number[] = [];
  private readonly partners: number[] = [];

  constructor(readonly pieces: readonly Piece[]) {
    const size = (this.size = pieces.length);
    const area = size * size;
    if (!tables || tables.length < 2 * area) tables = new Float64Array(3 * area);
    this.dots = tables.subarray(0, area);
    this.losses = tables.subarray(area, 2 * area);
    this.unit = typicalNorm(pieces);
    this.weight = total(pieces, WEIGHT);
    this.level = overallLevel(pieces);
    const table = tableOf(pieces);
    // Compiled `map` makes another kind of array than interpreted `map`, which sends V8 back to the interpreter.
    for (let i = 0; i < size; i++) {
      this.left.push(i);
      this.owners.push(i);
      this.clusters.push(createCluster([pieces[i]]));
      this.norms.push(pieces[i].norm);
      const products = table.dotEarlierRows(i);
      this.dots[i * size + i] = this.norms[i] ** 2;
      this.losses[i * size + i] = Infinity;
      for (let j = 0; j < i; j++) this.setPair(i, j, products[j]);
    }
    for (let i = 0; i < size; i++) this.partners.push(this.findPartner(i));
  }

  /** The pair that would lose least, of those not refused. */
  cheapestPair(): [number, number] | undefined {
    const { left, losses, partners, size } = this;
    let best = -1;
    let least = Infinity;
    for (let i = 0; i < left.length; i++) {
      const loss = losses[left[i] * size + partners[left[i]]];
      if (loss < least) {
        best = left[i];
        least = loss;
      }
    }
    return best < 0 ? undefined : [best, partners[best]];
  }

  loss(i: number, j: number): number {
    return mergeLoss(this.norms[i], this.norms[j], this.dots[i * this.size + j]) / this.unit;
  }

  cosine(i: number, j: number): number {
    return this.dots[i * this.size + j] / (this.norms[i] * this.norms[j]);
  }

  /** The cluster most similar to `index`, leaving out `except`, or -1. */
  nearest(index: number, except = index): number {
    let best = -1;
    let highest = -Infinity;
    for (const other of this.left) {
      const cosine = this.cosine(index, other);
      if (other === index || other === except || cosine <= highest) continue;
      best = other;
      highest = cosine;
    }
    return best;
  }

  refuse(i: number, j: number): void {
    this.losses[i * this.size + j] = this.losses[j * this.size + i] = Infinity;
    this.partners[i] = this.findPartner(i);
    this.partners[j] = this.findPartner(j);
  }

  /** The merged cluster is new, so no refusal holds for it. */
  merge(i: number, j: number): void {
    const { clusters, dots, left, losses, norms, owners, partners, size } = this;
    const kept = clusters[i].pieces.length >= clusters[j].pieces.length ? i : j;
    const absorbed = i + j - kept;
    const { pieces, sum } = clusters[kept];
    // A cluster of one piece borrows that piece's sum.
    if (pieces.length === 1) clusters[kept] = { pieces, sum: sum.slice(), mergeLogOdds: -Infinity, lastLoss: 0 };
    clusters[kept].lastLoss = this.loss(i, j) * this.unit;
    accumulate(clusters[kept].sum, clusters[absorbed].sum);
    for (const piece of clusters[absorbed].pieces) pieces.push(piece);
    for (let piece = 0; piece < size; piece++) if (owners[piece] === absorbed) owners[piece] = kept;
    left[left.indexOf(absorbed)] = left[left.length - 1];
    left.pop();
    norms[kept] = Math.sqrt(Math.abs(norms[i] ** 2 + 2 * dots[i * size + j] + norms[j] ** 2) + 1e-12);
    for (const other of left)
      if (other !== kept) this.setPair(kept, other, dots[i * size + other] + dots[j * size + other]);
    for (const other of left) {
      const partner = partners[other];
      if (other === kept || partner === i || partner === j) partners[other] = this.findPartner(other);
      else if (losses[other * size + kept] < losses[other * size + partner]) partners[other] = kept;
    }
  }

  private setPair(i: number, j: number, product: number): void {
    const { dots, losses, size } = this;
    dots[i * size + j] = dots[j * size + i] = product;
    losses[i * size + j] = losses[j * size + i] = this.loss(i, j);
  }

  private findPartner(index: number): number {
    const { left, losses } = this;
    const row = index * this.size;
    let best = index;
    let least = Infinity;
    for (let i = 0; i < left.length; i++) {
      if (losses[row + left[i]] >= least) continue;
      best = left[i];
      least = losses[row + best];
    }
    return best;
  }
}
