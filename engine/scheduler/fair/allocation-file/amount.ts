import { parseJavaInt, parseJavaLong } from '../../../conf/java-numbers.ts';
import { javaTrim } from '../../../conf/java-trim.ts';
import type { Setting } from '../../../conf/setting.ts';
import { HadoopException } from '../../../errors.ts';
import type { Resource } from '../../../resource.ts';
import { badAllocations } from './element.ts';

/** More than any cluster has. It is no `Infinity`, since one float would slow every resource in the engine. */
export const NO_LIMIT = 2 ** 30 - 1;
export const UNBOUNDED: Resource = { memoryMb: NO_LIMIT, vcores: NO_LIMIT };

/** A size, or fractions of the cluster. */
export type Amount = { readonly size: Resource } | { readonly size?: undefined; readonly fractions: Fractions };
type Fractions = readonly [memory: number, cores: number];

/** What a maximum leaves unnamed is meant to have no limit. For cores that overflows, so the queue gets none. */
const UNNAMED_MAXIMUM: Resource = { memoryMb: NO_LIMIT, vcores: -1 };
const NAMES = ['memory-mb', 'vcores'];
/** Java's `\s` takes no no-break space. */
const SPACES = String.raw`[ \t-\r]*`;
const PERCENT = String.raw`^(-?\d+(?:\.\d*)?)${SPACES}%${SPACES}`;
const SIZE = new RegExp(String.raw`-?(?<!\d)\d+(?:\.\d*)?${SPACES}[a-z]+${SPACES}`, 'g');

export function sizeOn(cluster: Resource, amount: Amount): Resource {
  if (amount.size) return amount.size;
  const [memory, cores] = amount.fractions;
  return sized(cluster.memoryMb * memory, cluster.vcores * cores);
}

/** Takes `1024 mb, 2 vcores`, `50%`, `50% memory, 25% cpu` and `memory-mb=1024, vcores=2`. Only the last may name just one. */
export function parseAmount(text: string, setting: Setting, unnamed: Resource = UNNAMED_MAXIMUM): Amount {
  if (text === '') throw badAllocations('Error reading resource config--the resource string is empty.', setting);
  if (text.includes('=')) return parsePairs(text, setting, unnamed);
  return text.includes('%') ? parsePercentages(text.toLowerCase(), setting) : parseSizes(text, setting);
}

function sized(memoryMb: number, vcores: number): Resource {
  return { memoryMb: Math.min(memoryMb, NO_LIMIT) | 0, vcores: Math.min(vcores, NO_LIMIT) | 0 };
}

/** As Java splits, without the empty parts at the end. */
function partsOf(text: string, separator: string): string[] {
  const parts = text.split(separator);
  return parts.slice(0, parts.findLastIndex((part) => part !== '') + 1);
}

function partNaming(word: string, parts: readonly string[], setting: Setting): string {
  const part = parts.find((each) => each.includes(word));
  if (part === undefined) throw badAllocations(`Missing resource: ${word}`, setting);
  return javaTrim(part);
}

function notNegative(amount: number, name: string, setting: Setting): number {
  if (amount >= 0) return amount;
  throw badAllocations(`Invalid value of ${name}: ${amount}, value should not be negative!`, setting);
}

function parseSizes(text: string, setting: Setting): Amount {
  const listed = partsOf(text.toLowerCase(), ',');
  const parts = listed.length === 2 ? listed : (text.toLowerCase().match(SIZE) ?? []);
  if (parts.length !== 2) throw badAllocations(`Cannot parse resource values from input: ${text}`, setting);
  const amountOf = (unit: string, name: string): number => {
    const part = partNaming(unit, parts, setting);
    const digits = new RegExp(String.raw`^(-?\d+)(\.\d*)?${SPACES}${unit}`).exec(part)?.[1];
    if (digits === undefined) throw badAllocations(`Invalid value of ${name}: ${part}`, setting);
    return notNegative(parseJavaInt(digits, [setting]), name, setting);
  };
  return { size: sized(amountOf('mb', 'memory'), amountOf('vcores', 'vcores')) };
}

/** `word` must follow the percent sign. */
function fractionOf(part: string, name: string, word: string, setting: Setting): number {
  const figure = new RegExp(`${PERCENT}${word}$`).exec(part)?.[1];
  if (figure === undefined) throw badAllocations(`Invalid percentage${name && ` of ${name}`}: ${part}`, setting);
  if (Number(figure) < 0)
    throw badAllocations(`Invalid percentage: ${part}, percentage should not be negative!`, setting);
  return Number(figure) / 100;
}

function parsePercentages(text: string, setting: Setting): Amount {
  const parts = partsOf(text, ',');
  const of = (word: string): number => fractionOf(partNaming(word, parts, setting), word, word, setting);
  return { fractions: parts.length === 1 ? [of(''), of('')] : [of('memory'), of('cpu')] };
}

function parsePairs(text: string, setting: Setting, unnamed: Resource): Amount {
  const isPercent = text.includes('%');
  const values: [number, number] = isPercent ? [1, 1] : [unnamed.memoryMb, unnamed.vcores];
  for (const pair of partsOf(text, ',')) {
    const [name = '', value, ...rest] = partsOf(pair, '=').map(javaTrim);
    if (value === undefined || rest.length > 0) {
      const problem = 'Every resource must be of the form: name=value.';
      throw badAllocations(`Error reading resource config--invalid resource definition: ${text}. ${problem}`, setting);
    }
    const amount = isPercent
      ? fractionOf(value, name, '', setting)
      : notNegative(parseJavaLong(value, [setting]), name, setting);
    if (!NAMES.includes(name)) {
      const message = isPercent
        ? `The requested resource, "${name}", could not be found.`
        : `Unknown resource '${name}'.`;
      const javaClass = 'org.apache.hadoop.yarn.exceptions.ResourceNotFoundException';
      throw new HadoopException(javaClass, message, { settings: [setting] });
    }
    values[NAMES.indexOf(name)] = amount;
  }
  return isPercent ? { fractions: values } : { size: sized(...values) };
}
