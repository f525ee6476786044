import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import type Handlebars from 'handlebars';
import { clock, count, duration, figure, percent } from './figures.ts';
import { codeSpans, legible } from './text.ts';

/** What templates may call. None returns markup, so Handlebars escapes every result. */
const HELPERS = {
  clock,
  codeSpans,
  count,
  duration,
  figure,
  percent,
  asName: (text: string): string => legible(text, 160),
  asLine: (text: string): string => legible(text, 400),
  asText: (text: string): string => legible(text, 20_000),
  eq: (left: unknown, right: unknown): boolean => left === right,
};

const COMPILE_OPTIONS: CompileOptions = {
  // A misspelt field throws, where it would otherwise leave a blank.
  strict: true,
  knownHelpers: Object.fromEntries(Object.keys(HELPERS).map((name) => [name, true])),
  knownHelpersOnly: true,
};

type Templates = ReadonlyMap<string, Handlebars.TemplateDelegate>;

let templates: Templates | undefined;

/** Renders `templates/<name>.hbs`, which may use any of `templates/partials/`. `ui/` has such folders too. */
export function renderTemplate(name: string, context: object): string {
  templates ??= loadTemplates();
  const template = templates.get(name);
  if (template === undefined) throw new Error(`There is no template named ${name}`);
  return template(context);
}

function loadTemplates(): Templates {
  // Loaded on first use, and from the package's one-file build, which loads in a third of the time of its main entry.
  const library: typeof Handlebars = createRequire(import.meta.url)('handlebars/dist/handlebars.js');
  const handlebars = library.create();
  handlebars.registerHelper(HELPERS);
  const compileAll = (folder: string): [string, Handlebars.TemplateDelegate][] =>
    ['', 'ui/'].flatMap((top) => [...compileFolder(handlebars, top + folder)]);
  handlebars.registerPartial(Object.fromEntries(compileAll('templates/partials/')));
  return new Map(compileAll('templates/'));
}

/** Handlebars compiles each template when it is first called, so a page pays only for those it uses. */
function compileFolder(handlebars: typeof Handlebars, path: string): Templates {
  const folder = new URL(path, import.meta.url);
  const files = readdirSync(folder).filter((file) => file.endsWith('.hbs'));
  return new Map(
    files.map((file) => {
      // Indentation is for whoever reads the template. Handlebars would add it to every line of a partial's output.
      const source = readFileSync(new URL(file, folder), 'utf8').replace(/^ +/gm, '').trimEnd();
      return [basename(file, '.hbs'), handlebars.compile(source, COMPILE_OPTIONS)];
    }),
  );
}
