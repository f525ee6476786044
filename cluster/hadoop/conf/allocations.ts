import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { escapeXml } from '../../../engine/conf/write-xml.ts';
import { NotModelled } from '../../../engine/errors.ts';

/** The Fair Scheduler's allocation file, written anew from its elements, so that no include or entity survives. */
export function screenAllocations(text: string): string {
  const { root } = parseXml(text);
  return root ? rewritten(root) : '';
}

function rewritten({ name, attributes, children, text }: XmlElement): string {
  const namesClass =
    /(policy|mode)$|^reservation-/i.test(name) && name !== 'queuePlacementPolicy' && text.includes('.');
  if (
    namesClass ||
    name.includes(':') ||
    /^(include|fallback)$/.test(name) ||
    (name === 'rule' && attributes.name?.includes('.'))
  ) {
    throw new NotModelled(`a class or an include in the allocation file's <${name}> with --hadoop`);
  }
  // The file lies on the class path, where Hadoop or Spark may take it for one of settings. The scheduler ignores these.
  if (name === 'property') return '<ignored/>';
  const plain = Object.entries(attributes).filter(([key]) => !/^xml|:/.test(key));
  const elements = children.filter((child) => child instanceof XmlElement);
  const content = elements.length > 0 ? elements.map(rewritten).join('\n') : escapeXml(text);
  return `<${name}${plain.map(([key, value]) => ` ${key}="${escapeXml(value)}"`).join('')}>${content}</${name}>`;
}
