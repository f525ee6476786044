import { leastOfEach, mostOfEach, NO_RESOURCE, type Resource } from '../resource.ts';
import type { ResourceCalculator } from './calculator.ts';

/** Resource arithmetic on the cluster as it is now, in steps that are usually the minimum allocation. */
export class Arithmetic {
  cluster: Resource = NO_RESOURCE;

  constructor(
    readonly calculator: ResourceCalculator,
    readonly minimum: Resource,
    readonly step: Resource = minimum,
  ) {}

  exceeds(a: Resource, b: Resource): boolean {
    return this.calculator.compare(this.cluster, a, b) > 0;
  }

  fits(smaller: Resource, larger: Resource): boolean {
    return this.calculator.fitsIn(smaller, larger);
  }

  min(a: Resource, b: Resource): Resource {
    return this.exceeds(a, b) ? b : a;
  }

  max(a: Resource, b: Resource): Resource {
    return this.exceeds(b, a) ? b : a;
  }

  divide(a: Resource, b: Resource): number {
    return this.calculator.divide(this.cluster, a, b);
  }

  roundUp({ memoryMb, vcores }: Resource): Resource {
    const { calculator, step } = this;
    return calculator.resource(stepUp(memoryMb, step.memoryMb), stepUp(vcores, step.vcores));
  }

  roundDown({ memoryMb, vcores }: Resource): Resource {
    const { calculator, step } = this;
    return calculator.resource(stepDown(memoryMb, step.memoryMb), stepDown(vcores, step.vcores));
  }

  scaleUp({ memoryMb, vcores }: Resource, factor: number): Resource {
    const { toWhole } = this.calculator;
    return this.roundUp({ memoryMb: toWhole(memoryMb * factor), vcores: toWhole(vcores * factor) });
  }

  /** One of `parts` equal parts, rounded up to a whole unit. No parts give nothing. */
  split({ memoryMb, vcores }: Resource, parts: number): Resource {
    if (parts === 0) return NO_RESOURCE;
    return this.calculator.resource(Math.ceil(Math.fround(memoryMb / parts)), Math.ceil(Math.fround(vcores / parts)));
  }

  /** The size of container that a request gets. */
  normalize(request: Resource, maximum: Resource): Resource {
    const { memoryMb, vcores } = leastOfEach(this.roundUp(mostOfEach(request, this.minimum)), maximum);
    return this.calculator.resource(memoryMb, vcores);
  }
}

function stepDown(amount: number, step: number): number {
  return amount - (amount % step);
}

function stepUp(amount: number, step: number): number {
  return stepDown(amount + step - 1, step);
}
