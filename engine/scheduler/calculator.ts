import { fitsIn, type Resource } from '../resource.ts';

const { fround } = Math;

/** Which dimensions of a resource count, and how two resources compare. */
export interface ResourceCalculator {
  readonly name: 'DefaultResourceCalculator' | 'DominantResourceCalculator';
  compare(cluster: Resource, a: Resource, b: Resource): number;
  fitsIn(smaller: Resource, larger: Resource): boolean;
  isPositive(resource: Resource): boolean;
  /** The largest quotient over the dimensions that count, as a float. */
  ratio(a: Resource, b: Resource): number;
  /** The dominant share of `a` over that of `b`, as a float. */
  divide(cluster: Resource, a: Resource, b: Resource): number;
  /** What it makes of amounts that were worked out one dimension at a time. */
  resource(memoryMb: number, vcores: number): Resource;
  /** Turns a scaled amount into a whole one. The two calculators differ here, by up to one unit. */
  toWhole(amount: number): number;
}

function floatRatio(a: number, b: number): number {
  return a === 0 && b === 0 ? 0 : fround(fround(a) / fround(b));
}

/** Only memory counts. Whatever it works out has one core, which is why every container shows one. */
export const memoryCalculator: ResourceCalculator = {
  name: 'DefaultResourceCalculator',
  compare: (_cluster, a, b) => a.memoryMb - b.memoryMb,
  fitsIn: (smaller, larger) => smaller.memoryMb <= larger.memoryMb,
  isPositive: (resource) => resource.memoryMb > 0,
  ratio: (a, b) => floatRatio(a.memoryMb, b.memoryMb),
  divide: (_cluster, a, b) => floatRatio(a.memoryMb, b.memoryMb),
  resource: (memoryMb) => ({ memoryMb, vcores: memoryMb > 0 ? 1 : 0 }),
  toWhole: (amount) => Math.trunc(amount + 0.5),
};

function dominantShare(cluster: Resource, resource: Resource): number {
  return Math.max(resource.memoryMb / cluster.memoryMb, resource.vcores / cluster.vcores);
}

function lesserShare(cluster: Resource, resource: Resource): number {
  return Math.min(resource.memoryMb / cluster.memoryMb, resource.vcores / cluster.vcores);
}

export const dominantCalculator: ResourceCalculator = {
  name: 'DominantResourceCalculator',
  compare(cluster: Resource, a: Resource, b: Resource): number {
    // An empty cluster has no shares, so only a resource that is no smaller in any dimension counts as larger.
    if (cluster.memoryMb === 0) return Number(fitsIn(b, a)) - Number(fitsIn(a, b));
    return dominantShare(cluster, a) - dominantShare(cluster, b) || lesserShare(cluster, a) - lesserShare(cluster, b);
  },
  fitsIn,
  isPositive: (resource) => resource.memoryMb > 0 || resource.vcores > 0,
  ratio: (a, b) => Math.max(0, floatRatio(a.memoryMb, b.memoryMb), floatRatio(a.vcores, b.vcores)),
  divide: (cluster, a, b) => fround(dominantShare(cluster, a) / dominantShare(cluster, b)),
  resource: (memoryMb, vcores) => ({ memoryMb, vcores }),
  toWhole: (amount) => Math.ceil(fround(amount)),
};
