import colors from 'picocolors';

type Color = 'bold' | 'dim' | 'blue' | 'cyan' | 'green' | 'red' | 'yellow';

type Colors = Pick<ReturnType<typeof colors.createColors>, Color | 'isColorSupported'>;

/** How text is shown in this terminal. */
export interface Paint extends Colors {
  /** A command that works from where the learner is, so that it can be pasted. */
  command(command: string, operands?: readonly string[], flags?: readonly string[]): string;
}

const PLAIN: Colors = {
  isColorSupported: false,
  bold: String,
  dim: String,
  blue: String,
  cyan: String,
  green: String,
  red: String,
  yellow: String,
};

/** Plain output does without picocolors, which sets up `process.stdout` as it loads. See io.ts for the cost. */
export function paintOf(color: boolean, command: Paint['command']): Paint {
  return { ...(color ? colors.createColors(true) : PLAIN), command };
}

const ARROW = ' → ';

/** The same words as the plain preview, with what goes in red and what comes in green. */
export function paintPreview(preview: string, paint: Paint): string {
  if (!paint.isColorSupported) return preview;
  let section = '';
  const paintLine = (line: string): string => {
    if (line.startsWith('### Proposed ')) return paint.bold(line.slice('### '.length));
    if (line === '' || /^\*\*(?:Frontmatter|Body|New file|Deleted)\*\*$/.test(line)) {
      section = line.slice(2, -2);
      return section && paint.dim(section);
    }
    if (section === 'Frontmatter') return paintField(line, paint);
    if (section !== 'Body') return line;
    if (line.startsWith('+')) return paint.green(line);
    return line.startsWith('-') ? paint.red(line) : line;
  };
  return preview.split('\n').map(paintLine).join('\n');
}

function paintField(line: string, paint: Paint): string {
  const from = line.indexOf(': ') + 2;
  const arrow = line.indexOf(ARROW, from);
  if (arrow < 0) return line;
  const [to = '', reason] = line.slice(arrow + ARROW.length).split('   (', 2);
  const why = reason === undefined ? '' : paint.dim(`   (${reason}`);
  return `${line.slice(0, from)}${paint.red(line.slice(from, arrow))}${ARROW}${paint.green(to)}${why}`;
}
