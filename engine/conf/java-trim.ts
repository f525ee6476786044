/** As Java's `String.trim`. Unlike JavaScript's, it leaves the no-break spaces of text that was copied from a page. */
export function javaTrim(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && text.charAt(start) <= ' ') start += 1;
  while (start < end && text.charAt(end - 1) <= ' ') end -= 1;
  return text.slice(start, end);
}
