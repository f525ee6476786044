import { NO_RESOURCE, type Resource } from '../resource.ts';
import type { ResourceCalculator } from './calculator.ts';

/** Resource arithmetic on the cluster as it is now, in steps of the minimum allocation. */
export class Arithmetic {
  cluster: Resource = NO_RESOURCE;

  constructor(
    readonly calculator: ResourceCalculator,
    readonly minimum: Resource,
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

  roundUp(resource: Resource): Resource {
    return this.calculator.build((each) => stepUp(resource[each], this.minimum[each]));
  }

  roundDown(resource: Resource, factor: number = 1): Resource {
    return this.calculator.build((each) => stepDown(Math.trunc(resource[each] * factor), this.minimum[each]));
  }

  scaleUp(resource: Resource, factor: number): Resource {
    const { calculator, minimum } = this;
    return calculator.build((each) => stepUp(calculator.toWhole(resource[each] * factor), minimum[each]));
  }

  /** One of `parts` equal parts, rounded up to a whole unit. No parts give nothing. */
  split(resource: Resource, parts: number): Resource {
    return this.calculator.build((each) => (parts === 0 ? 0 : Math.ceil(Math.fround(resource[each] / parts))));
  }

  /** The size of container that a request gets. */
  normalize(request: Resource, maximum: Resource): Resource {
    const { minimum } = this;
    return this.calculator.build((each) =>
      Math.min(stepUp(Math.max(request[each], minimum[each]), minimum[each]), maximum[each]),
    );
  }
}

function stepDown(amount: number, step: number): number {
  return Math.trunc(amount / step) * step || 0;
}

function stepUp(amount: number, step: number): number {
  return stepDown(amount + step - 1, step);
}
