import type { CitedSetting, Reason, SourcedValue, Why } from '../model/why.ts';
import { field, lineWidth } from './fields.ts';
import { paint, printable, type Style } from './terminal.ts';

const STYLES: Readonly<Record<Reason['topic'], Style>> = {
  refused: 'red',
  killed: 'red',
  failed: 'red',
  waiting: 'yellow',
  waited: 'gray',
  'not-modelled': 'magenta',
  size: 'cyan',
};

/** The answer to `why APP`, for a terminal. */
export function whyLines({ applicationId, summary, reasons }: Why, width: number = lineWidth()): string[] {
  const blocks = reasons.map(({ topic, found, why, settings, next = '' }) => [
    '',
    ...field(topic === 'not-modelled' ? 'NOTE' : topic.toUpperCase(), found, width, STYLES[topic]),
    ...field('why', why, width),
    ...settings.flatMap((setting, index) => settingLines(setting, index === 0 ? 'settings' : '', width)),
    ...field('next', next, width),
  ]);
  return [paint('bold', printable(`${applicationId}: ${summary}`)), ...blocks.flat()];
}

function settingLines({ key, edited, ...used }: CitedSetting, label: string, width: number): string[] {
  const since = edited ? `↳ edited since: it now ${stated(edited)}` : '';
  return [...field(label, `${key} ${stated(used)}`, width), ...field('', since, width)];
}

function stated({ value, source }: SourcedValue): string {
  return value === undefined ? 'is not set' : `is ${value || 'blank'} (${source})`;
}
