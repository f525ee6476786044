export interface Resource {
  readonly memoryMb: number;
  readonly vcores: number;
}

export const NO_RESOURCE: Resource = { memoryMb: 0, vcores: 0 };

export function plus(a: Resource, b: Resource): Resource {
  return { memoryMb: a.memoryMb + b.memoryMb, vcores: a.vcores + b.vcores };
}

export function minus(a: Resource, b: Resource): Resource {
  return { memoryMb: a.memoryMb - b.memoryMb, vcores: a.vcores - b.vcores };
}

/** What `a` has beyond `b`, never below zero. */
export function excessOf(a: Resource, b: Resource): Resource {
  return mostOfEach(minus(a, b), NO_RESOURCE);
}

export function isNothing({ memoryMb, vcores }: Resource): boolean {
  return memoryMb === 0 && vcores === 0;
}

/** Rounds toward zero. */
export function times(resource: Resource, factor: number): Resource {
  return { memoryMb: Math.trunc(resource.memoryMb * factor), vcores: Math.trunc(resource.vcores * factor) };
}

export function leastOfEach(a: Resource, b: Resource): Resource {
  return { memoryMb: Math.min(a.memoryMb, b.memoryMb), vcores: Math.min(a.vcores, b.vcores) };
}

export function mostOfEach(a: Resource, b: Resource): Resource {
  return { memoryMb: Math.max(a.memoryMb, b.memoryMb), vcores: Math.max(a.vcores, b.vcores) };
}

export function fitsIn(smaller: Resource, larger: Resource): boolean {
  return smaller.memoryMb <= larger.memoryMb && smaller.vcores <= larger.vcores;
}

export function sameResource(a: Resource, b: Resource): boolean {
  return a.memoryMb === b.memoryMb && a.vcores === b.vcores;
}

/** As Hadoop prints it: `<memory:1024, vCores:1>`. */
export function formatResource(resource: Resource): string {
  return `<memory:${resource.memoryMb}, vCores:${resource.vcores}>`;
}
