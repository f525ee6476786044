import { illegalArgument, NotModelled } from '../../../engine/errors.ts';
import type { ShellCall } from './shell-call.ts';

export interface Subcommand {
  /** What follows the name in its usage line. */
  readonly usage: string;
  /** Without the dash. Flags cannot be joined, and come before the operands. */
  readonly flags?: readonly string[];
  readonly flagsWithValue?: readonly string[];
  readonly flagsNotModelled?: RegExp;
  /** For the mode of `-chmod` and the expression of `-find`. */
  readonly takesDashedOperand?: boolean;
  readonly minOperands: number;
  readonly maxOperands?: number;
  run(call: ShellCall): void | Promise<void>;
}

export interface ParsedFlags {
  /** A flag that takes no value has an empty one. */
  readonly flags: ReadonlyMap<string, string>;
  readonly operands: readonly string[];
}

export function parseFlags(name: string, subcommand: Subcommand, args: readonly string[]): ParsedFlags {
  const flags = new Map<string, string>();
  const dashed: string[] = [];
  let next = 0;
  for (let word = args[next]; word?.startsWith('-') && word !== '-'; word = args[next]) {
    const flag = word.slice(1);
    next += 1;
    if (subcommand.flagsNotModelled?.test(flag)) throw new NotModelled(`hdfs dfs -${name} ${word}`);
    if (subcommand.flags?.includes(flag)) flags.set(flag, '');
    else if (subcommand.flagsWithValue?.includes(flag)) flags.set(flag, args[next++] ?? '');
    else if (subcommand.takesDashedOperand) dashed.push(word);
    else throw illegalArgument(`Illegal option ${word}`);
  }
  const operands = dashed.concat(args.slice(next));
  checkOperandCount(operands, subcommand.minOperands, subcommand.maxOperands);
  return { flags, operands };
}

export function checkOperandCount(operands: readonly string[], min: number, max: number = operands.length): void {
  const count = operands.length;
  if (count < min) throw illegalArgument(`Not enough arguments: expected ${min} but got ${count}`);
  if (count > max) throw illegalArgument(`Too many arguments: expected ${max} but got ${count}`);
}
