import { byPath } from '../files/listing.ts';
import { type Draw, seedOf } from '../lab/parameters.ts';
import { PLACEHOLDER } from '../lab/placeholders.ts';

/** A name in a formula that is not a function's. */
const NAME = /(?<![\w.])[a-z]\w*\b(?!\s*\()/gi;

/**
 * Rewrites placeholders so that they draw the same figures without the lab's salt, names or formulas. A formula that
 * only gives an answer is used by no placeholder, and so is not among `used`.
 */
export class NamelessParameters {
  private readonly bySeed = new Map<string, Draw['parameters'][string]>();

  constructor(private readonly draw: Draw) {}

  /** In an order that says nothing of the lab's. */
  get used(): Draw['parameters'] {
    return Object.fromEntries([...this.bySeed].sort(([a], [b]) => byPath(a, b)));
  }

  rewrite(text: string): string {
    return text.replace(PLACEHOLDER, (_, formula: string) => `{{${this.expand(formula.trim())}}}`);
  }

  private expand(formula: string): string {
    return formula.replace(NAME, (name) => {
      const parameter = Object.hasOwn(this.draw.parameters, name) ? this.draw.parameters[name] : undefined;
      if (parameter === undefined) return name;
      if (typeof parameter === 'object') {
        const seed = seedOf(this.draw, name);
        this.bySeed.set(seed, parameter);
        return seed;
      }
      const expanded = this.expand(String(parameter).trim());
      // A lone name may stand for text, which brackets would turn into arithmetic.
      return /^[\w.]+$/.test(expanded) ? expanded : `(${expanded})`;
    });
  }
}
