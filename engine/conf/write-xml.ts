import type { Property } from './xml.ts';

/** Fit for an element or an attribute, and on one line. */
export function escapeXml(text: string): string {
  return text.replace(/[<>&"\r\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** On one line, so that the caller decides which line a finding names. */
export function propertyXml({ name, value = '', isFinal }: Pick<Property, 'name' | 'value' | 'isFinal'>): string {
  return `<property><name>${escapeXml(name)}</name><value>${escapeXml(value)}</value><final>${isFinal}</final></property>`;
}
