import { HADOOP_VERSION } from '../layout.ts';
import type { Command, CommandContext } from './command.ts';

export async function versionCommand({ out }: CommandContext): Promise<number> {
  out(`Hadoop ${HADOOP_VERSION}\nSimulated by yarnlab\n`);
  return 0;
}

/** What a launcher script says to no sub-command, to `--help`, and to a word that it does not know. */
export function launcherCommand(program: string, word: string, subcommands: readonly string[]): Command {
  return async ({ out, err }) => {
    const wantsHelp = /^(--?(h|help|\?)|help|\?)$/.test(word);
    if (word.includes('.')) {
      err(`Error: Could not find or load main class ${word}\nCaused by: java.lang.ClassNotFoundException: ${word}\n`);
      return 1;
    }
    if (word !== '' && !wantsHelp) err(`ERROR: ${word} is not COMMAND nor fully qualified CLASSNAME.\n`);
    out(
      `Usage: ${program} [OPTIONS] SUBCOMMAND [SUBCOMMAND OPTIONS]\n\nSubcommands in yarnlab: ${subcommands.join(', ')}\n`,
    );
    return wantsHelp ? 0 : 1;
  };
}
