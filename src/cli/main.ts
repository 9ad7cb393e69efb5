import { Command, InvalidArgumentError } from 'commander';
import { type Day, isDay } from '../core/day.ts';
import { VERSION } from '../core/version.ts';
import { addAdd } from './add.ts';
import { addBuild } from './build.ts';
import { catchUp } from './catch-up.ts';
import { addDecide } from './decide.ts';
import { addDue } from './due.ts';
import { addExport } from './export.ts';
import { reportFailure } from './failure.ts';
import { examples, GROUPS } from './help.ts';
import { addHome, HOME } from './home.ts';
import { addImport } from './import.ts';
import { addInstall } from './install.ts';
import type { Io } from './io.ts';
import { addLint } from './lint.ts';
import { addList } from './list.ts';
import { addMcp } from './mcp.ts';
import { addMove } from './move.ts';
import { addNew } from './new.ts';
import { addPause } from './pause.ts';
import { addPlan } from './plan.ts';
import { addProgress } from './progress.ts';
import { addQuiz } from './quiz.ts';
import { addRecord } from './record.ts';
import { addServe } from './serve.ts';
import { addSet } from './set.ts';
import { type GlobalOptions, Shell } from './shell.ts';
import { addShow } from './show.ts';
import { addVersion } from './version.ts';
import { addWrapUp } from './wrap-up.ts';

/**
 * In the order of `--help`. Every run loads all of these files, so each imports its action only when it is chosen:
 * `await import('../actions/…')`.
 */
const COMMANDS: readonly ((program: Command, shell: Shell) => void)[] = [
  addHome,
  addQuiz,
  addServe,
  addDue,
  addPlan,
  addShow,
  addList,
  addProgress,
  addExport,
  addNew,
  addSet,
  addPause,
  addRecord,
  addMove,
  addAdd,
  addImport,
  addWrapUp,
  addDecide,
  addInstall,
  addBuild,
  addLint,
  addVersion,
  addMcp,
];

/** Runs one command line, given without `node` and the script, and returns the exit code. */
export async function run(argv: readonly string[], io: Io): Promise<number> {
  const program = createProgram(io);
  const shell = new Shell(io, program.opts<GlobalOptions>());
  // A quiz step runs once a question, and has no time to set up the other commands.
  if (argv[0] !== 'proctor') for (const add of COMMANDS) add(program, shell);
  // And they have none to load the whole quiz machine.
  const isAnother = program.commands.some((command) => command.name() === argv[0]);
  if (!isAnother) (await import('./proctor.ts')).addProctor(program, shell);
  program.hook('preAction', (_, command) => (command.name() === 'version' ? undefined : catchUp(shell)));
  try {
    const { operands, unknown } = program.parseOptions([...argv]);
    await program.parseAsync(operands.length + unknown.length === 0 ? [...argv, HOME] : argv, { from: 'user' });
    return shell.exitCode;
  } catch (error) {
    // A mistake earlier on the line stops the parser before it has seen `--json`.
    return reportFailure(error, shell, argv.includes('--json'));
  }
}

function createProgram(io: Io): Command {
  return new Command('lstack')
    .description('Turns a folder of Markdown notes into a tutor.')
    .option('--vault <dir>', 'the vault (default: the nearest folder upward with lstack.yaml)')
    .option('--today <date>', 'act as on this day, given as YYYY-MM-DD', parseDay)
    .option('--json', 'reply in JSON, for programs and agents')
    .option('--no-input', 'never ask a question')
    .option('--no-color', 'print without colours')
    .version(VERSION, '--version', 'print the version')
    .helpOption('-h, --help', 'explain a command, with examples')
    .commandsGroup(GROUPS.read)
    .helpCommand('help [command]', 'explain a command, with examples')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: io.out, writeErr: io.err, outputError: (): void => {} })
    .exitOverride()
    .addHelpText(
      'after',
      examples({
        lstack: 'where you are, and what to do next',
        'lstack due': 'what to review today',
        'lstack record heaps --result 4/5': 'record a test that you took on paper',
        'lstack record --help': 'more on one command',
      }),
    );
}

function parseDay(text: string): Day {
  if (!isDay(text)) throw new InvalidArgumentError('Expected a real date as YYYY-MM-DD.');
  return text;
}
