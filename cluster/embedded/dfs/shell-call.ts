import type { Configuration } from '../../../engine/conf/configuration.ts';
import { HadoopException } from '../../../engine/errors.ts';
import type { FileSystem } from '../../../engine/hdfs/file-system.ts';
import type { CommandContext } from '../command.ts';
import { type ExistingItem, exists, type Item, itemsIn, itemsMatching, noSuchPath } from './item.ts';
import type { ParsedFlags } from './subcommand.ts';

/** Misuse ends the command with its usage. Any other refusal concerns one path, and the command goes on. */
export function isMisuse(error: HadoopException): boolean {
  return /(IllegalArgument|NumberFormat)Exception$/.test(error.javaClass);
}

/** One run of a `hadoop fs` sub-command. */
export class ShellCall {
  exitCode = 0;
  readonly flags: ParsedFlags['flags'];
  readonly operands: readonly string[];

  constructor(
    readonly context: CommandContext,
    readonly conf: Configuration,
    readonly fs: FileSystem,
    /** Without the dash. */
    private readonly name: string,
    parsed: ParsedFlags,
  ) {
    this.flags = parsed.flags;
    this.operands = parsed.operands;
  }

  print(line: string): void {
    this.context.out(`${line}\n`);
  }

  warn(message: string): void {
    this.context.err(`${this.name}: ${message}\n`);
  }

  /** Prints a refusal that concerns one path, and throws anything else again. */
  report(error: unknown): void {
    if (!(error instanceof HadoopException) || isMisuse(error)) throw error;
    this.warn(error.message.split('\n')[0] ?? '');
    this.exitCode = 1;
  }

  each<T>(values: readonly T[], act: (value: T) => void): void {
    for (const value of values) {
      try {
        act(value);
      } catch (error) {
        this.report(error);
      }
    }
  }

  async eachInTurn<T>(values: readonly T[], act: (value: T) => Promise<void>): Promise<void> {
    for (const value of values) await act(value).catch((error) => this.report(error));
  }

  /** All patterns are expanded before any is acted on, so those that match nothing are reported first. */
  expand(patterns: readonly string[]): Item[] {
    const groups: Item[][] = [];
    this.each(patterns, (pattern) => {
      const items = itemsMatching(this.fs, pattern);
      if (items.length === 0) throw noSuchPath(pattern);
      groups.push(items);
    });
    return groups.flat();
  }

  eachExisting(items: readonly Item[], act: (item: ExistingItem) => void): void {
    this.each(items, (item) => {
      if (!exists(item)) throw noSuchPath(item.shown);
      act(item);
    });
  }

  /** Acts on what the patterns match and, if `isRecursive`, on everything below it, parents first. */
  visit(patterns: readonly string[], isRecursive: boolean, act: (item: ExistingItem) => void): void {
    const enter = (item: ExistingItem): void => {
      act(item);
      if (isRecursive && item.status.isDirectory) this.each(itemsIn(this.fs, item), enter);
    };
    this.eachExisting(this.expand(patterns), enter);
  }
}
