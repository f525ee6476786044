/** Nothing is escaped, so a test can write entities and broken XML. */
export const property = (name, value, more = '') =>
  `<property><name>${name}</name><value>${value}</value>${more}</property>`;

/** The given lines start on line 2. */
export const confFile = (...lines) =>
  ['<configuration xmlns:xi="http://www.w3.org/2001/XInclude">', ...lines, '</configuration>'].join('\n');

/** A conf file with more settings, one to a line. They come last, and so count. */
export function withSettings(xml, settings) {
  const lines = Object.entries(settings).map(([name, value]) => `${property(name, value)}\n`);
  return xml.replace('</configuration>', (end) => lines.join('') + end);
}
