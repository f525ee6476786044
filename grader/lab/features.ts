import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AstBuilder, GherkinClassicTokenMatcher, Parser } from '@cucumber/gherkin';
import type { Lab } from './lab.ts';

export type Feature = NonNullable<ReturnType<Parser<unknown>['parse']>['feature']>;
export type Scenario = NonNullable<Feature['children'][number]['scenario']>;

/** The lab's feature files as they are written, placeholders and all. They must be free of syntax errors. */
export function readFeatures({ folder }: Lab): { readonly path: string; readonly feature: Feature }[] {
  const paths = readdirSync(folder)
    .filter((name) => /^[^.].*\.feature$/.test(name))
    .map((name) => join(folder, name));
  return paths.sort().flatMap((path) => {
    const parser = new Parser(new AstBuilder(randomUUID), new GherkinClassicTokenMatcher());
    const { feature } = parser.parse(readFileSync(path, 'utf8'));
    return feature ? { path, feature } : [];
  });
}

export function scenariosIn({ children }: Feature): Scenario[] {
  return children.flatMap((child) => (child.rule?.children ?? [child]).flatMap(({ scenario }) => scenario ?? []));
}
