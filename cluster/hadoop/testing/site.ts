import { Ports } from '../machine/ports.ts';
import { Site } from '../machine/site.ts';

/** Nothing is bound or written. The first port that is asked for becomes 21001. */
export function aSite(): Site {
  return new Site('/host/cluster', new Ports(Array.from({ length: 39 }, (_, index) => 21_001 + index)));
}
