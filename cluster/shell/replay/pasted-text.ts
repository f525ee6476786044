/** `$ `, `ana@laptop:~/lab$ `, `[ana@node1 lab]$ `, `root@node1:/opt# `, and zsh's `ana@laptop lab % `. */
const PROMPT =
  /^[ \t]*(?:\$|(?:\(\w+\) )?(?:[\w.-]+@[\w.-]+(?::[^\s$#]*[$#]| \S+ %)|\[[\w.-]+@[^\]]+\][$#]))(?:[ \t]+|$)/;
const HERE_DOCUMENT = /(?<!<)<<-?[ \t]*['"\\]?([A-Za-z_]\w*)/;
/** A line after which a terminal would show `> `. */
const CONTINUED = /(\\|\||&&|\b(do|then|else)|\{)\s*$/;

/** Takes off what a terminal or a Windows editor adds to commands. Every line keeps its number. */
export function asTyped(text: string): string {
  let hereEnd: string | undefined;
  let mayContinue = false;
  const untype = (pasted: string): string => {
    const isContinuation = mayContinue && /^>( |$)/.test(pasted);
    const line = isContinuation ? pasted.slice(2) : hereEnd === undefined ? pasted.replace(PROMPT, '') : pasted;
    if (hereEnd === undefined) hereEnd = /^\s*#/.test(line) ? undefined : HERE_DOCUMENT.exec(line)?.[1];
    else if (line.trim() === hereEnd) hereEnd = undefined;
    mayContinue = isContinuation || (line !== pasted && (hereEnd !== undefined || CONTINUED.test(line)));
    return line;
  };
  return text
    .replace(/^\uFEFF/, '')
    .split(/\r\n?|\n/)
    .map(untype)
    .join('\n');
}
