import type { Level } from '../places.ts';

const LEVELS: readonly Level[] = ['node', 'rack', 'any'];

/** Delay scheduling for one ask: how far from its data it will go by now. */
export class Patience {
  private allowed: Level | undefined;
  /** Offers since it last gave way. */
  private offerCount = 0;

  /** Counts an offer, and says whether that changed anything. Counting stops where more could make no difference. */
  count(thresholds: readonly [node: number, rack: number], nodeCount: number): boolean {
    const { allowed, offerCount } = this;
    this.offerCount = Math.min(offerCount + 1, nodeCount + 1);
    if (allowed === undefined) this.allowed = 'node';
    else if (allowed !== 'any' && this.offerCount > nodeCount * Math.min(1, thresholds[allowed === 'node' ? 0 : 1])) {
      this.allowed = allowed === 'node' ? 'rack' : 'any';
      this.offerCount = 0;
    }
    return this.allowed !== allowed || this.offerCount !== offerCount;
  }

  accepts(level: Level): boolean {
    return LEVELS.indexOf(level) <= LEVELS.indexOf(this.allowed ?? 'any');
  }

  /** A container near its data makes the ask choosy again. */
  served(level: Level): void {
    if (this.allowed && this.accepts(level)) this.allowed = level;
  }
}
