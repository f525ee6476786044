const HEAP = /^-Xmx(\d+)([kmgt]?)$/i;
const MB_PER_UNIT: Readonly<Record<string, number>> = { '': 2 ** -20, k: 2 ** -10, m: 1, g: 2 ** 10, t: 2 ** 20 };
const HARMLESS = /^(-D.+|-server|--add-opens=.+)$/;
const CANNOT_START =
  'Error: Could not create the Java Virtual Machine.\nError: A fatal exception has occurred. Program will exit.\n';

/** What `java` makes of the options on its command line. */
export interface JavaOptions {
  /** From the last `-Xmx`. */
  readonly heapMb: number | undefined;
  /** What it prints as it exits with 1. */
  readonly refusal: string | undefined;
  /** Options whose effect the engine does not know. */
  readonly unknown: readonly string[];
}

export function readJavaOptions(text: string): JavaOptions {
  let heapMb: number | undefined;
  const unknown: string[] = [];
  for (const word of text.match(/\S+/g) ?? []) {
    if (word.startsWith('-Xmx')) {
      const [, size, unit = ''] = HEAP.exec(word) ?? [];
      if (!Number(size)) return { heapMb, unknown, refusal: `Invalid maximum heap size: ${word}\n${CANNOT_START}` };
      heapMb = Math.floor(Number(size) * (MB_PER_UNIT[unit.toLowerCase()] ?? 0));
    } else if (!word.startsWith('-') && unknown.length === 0) {
      // The first word that is not an option, or an option's value, is taken for the class to run.
      return { heapMb, unknown, refusal: missingMainClass(word) };
    } else if (!HARMLESS.test(word)) unknown.push(word);
  }
  return { heapMb, unknown, refusal: undefined };
}

export function missingMainClass(name: string): string {
  return `Error: Could not find or load main class ${name}\nCaused by: java.lang.ClassNotFoundException: ${name}\n`;
}
