import { HadoopException, NotModelled } from '../../../engine/errors.ts';

/** How many values an option takes. A `list` is several words, each of which may hold commas. */
export type Arity = 'none' | 'one' | 'words' | 'list' | 'not-modelled';

export class MissingArgument extends HadoopException {
  constructor(option: string) {
    super('org.apache.commons.cli.MissingArgumentException', `Missing argument for option: ${option}`);
  }
}

export class Options {
  /** The words that belong to no option. */
  readonly operands: string[] = [];
  private readonly given = new Map<string, string[]>();

  /**
   * Reads as Hadoop's clients do: one dash or two, `-name=value`, and no abbreviations. An option's values end only at
   * the next option that is known, so `-size -10` works. Throws a `HadoopException` for an unknown or bare option.
   */
  constructor(command: string, arities: Readonly<Record<string, Arity>>, args: readonly string[]) {
    const nameIn = (word: string = ''): string | undefined => {
      const name = /^--?(.+)$/s.exec(word)?.[1];
      return name !== undefined && Object.hasOwn(arities, name) ? name : undefined;
    };
    const words = args.flatMap((word) => {
      const [, head = '', value = ''] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
      return nameIn(head) ? [head, value] : [word];
    });
    for (let word = words.shift(); word !== undefined; word = words.shift()) {
      const name = nameIn(word);
      if (name === undefined) {
        if (word === '--') this.operands.push(...words.splice(0));
        else if (/^-./.test(word)) throw unrecognized(word);
        else this.operands.push(word);
        continue;
      }
      const arity = arities[name];
      if (arity === 'not-modelled') throw new NotModelled(`\`${command} -${name}\``);
      const available = [...words.map(nameIn), name].findIndex((next) => next !== undefined);
      if (arity !== 'none' && available === 0) throw new MissingArgument(name);
      const values = words.splice(0, arity === 'none' ? 0 : arity === 'one' ? 1 : available);
      this.given.set(name, [...this.values(name), ...(arity === 'list' ? values.join(',').split(',') : values)]);
    }
  }

  has(name: string): boolean {
    return this.given.has(name);
  }

  hasOnly(...names: string[]): boolean {
    return [...this.given.keys()].every((name) => names.includes(name));
  }

  value(name: string): string | undefined {
    return this.values(name)[0];
  }

  values(name: string): readonly string[] {
    return this.given.get(name) ?? [];
  }

  /** Trimmed, and without the empty ones. */
  list(name: string): string[] {
    return this.values(name).flatMap((value) => value.trim() || []);
  }
}

function unrecognized(word: string): HadoopException {
  return new HadoopException('org.apache.commons.cli.UnrecognizedOptionException', `Unrecognized option: ${word}`);
}

export function notModelled(names: string): Record<string, Arity> {
  return Object.fromEntries(names.split(' ').map((name) => [name, 'not-modelled']));
}
