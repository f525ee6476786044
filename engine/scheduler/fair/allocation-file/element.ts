import { parseXml, XmlDocumentType, XmlElement, XmlError, XmlText } from '@rgrove/parse-xml';
import type { SourceLocation } from '../../../../model/finding.ts';
import type { Setting } from '../../../conf/setting.ts';
import { lineCounter, MalformedXml } from '../../../conf/xml.ts';
import { HadoopException } from '../../../errors.ts';

/** An element of the allocation file, which unlike Hadoop's other files is a tree and has no variables. */
export interface Element {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: readonly Element[];
  /** The text before any child. */
  readonly text: string | undefined;
  readonly location: Required<SourceLocation>;
}

/** A value, and where it came from. */
export interface Sourced<Value> {
  readonly value: Value;
  readonly setting: Setting;
}

/** Java's own parser reads this file. */
export class MalformedAllocations extends MalformedXml {
  override readonly cause = undefined;
  override readonly javaClass = 'org.xml.sax.SAXParseException';

  constructor(location: Required<SourceLocation>, problem: string) {
    super(location, problem);
    this.message = `lineNumber: ${location.line}; ${problem}`;
  }
}

/** Throws `MalformedAllocations`. */
export function parseElements(file: string, text: string): Element {
  const lineAt = lineCounter(text);
  const convert = ({ name, attributes, children, start }: XmlElement): Element => ({
    tag: name,
    attributes,
    location: { file, line: lineAt(start) },
    text: children[0] instanceof XmlText ? children[0].text : undefined,
    children: children.filter((child) => child instanceof XmlElement).map(convert),
  });
  try {
    const document = parseXml(text, { includeOffsets: true, preserveDocumentType: true });
    const doctype = document.children.find((child) => child instanceof XmlDocumentType);
    if (doctype) throw new MalformedAllocations({ file, line: lineAt(doctype.start) }, 'DOCTYPE is disallowed');
    return convert(document.root as XmlElement);
  } catch (error) {
    if (error instanceof RangeError)
      throw new MalformedAllocations({ file, line: 1 }, 'Elements are nested too deeply');
    if (!(error instanceof XmlError)) throw error;
    const problem = error.message.replace(/ \(line \d+, column \d+\)[\s\S]*/, '');
    throw new MalformedAllocations({ file, line: error.line }, problem);
  }
}

/** `owner` is the queue or user that the element is inside. */
export function keyOf(tag: string, owner?: string): string {
  return owner === undefined ? `<${tag}>` : `<${tag}> of ${owner}`;
}

/** The element's text as a setting. Hadoop fails on an element that has none. */
export function settingOf({ tag, text, location }: Element, owner?: string): Setting & { readonly value: string } {
  const setting = { key: keyOf(tag, owner), value: text ?? '', origin: location };
  if (text !== undefined) return setting;
  const message =
    'Cannot invoke "org.w3c.dom.Text.getData()" because the return value of "org.w3c.dom.Element.getFirstChild()" is null';
  throw new HadoopException('java.lang.NullPointerException', message, { settings: [setting] });
}

/** For an element that is known by its `name`: a queue or a rule. */
export function nameSettingOf({ tag, attributes, location }: Element): Setting {
  return { key: `<${tag} name>`, value: attributes.name ?? '', origin: location };
}

export function badAllocations(message: string, blamed: Setting, cause?: HadoopException): HadoopException {
  const javaClass = 'org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.AllocationConfigurationException';
  return new HadoopException(javaClass, message, { settings: [blamed], cause });
}
