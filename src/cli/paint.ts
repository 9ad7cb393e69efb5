import colors from 'picocolors';

type Color = 'bold' | 'dim' | 'blue' | 'cyan' | 'green' | 'red' | 'yellow';

export type Paint = Pick<ReturnType<typeof colors.createColors>, Color | 'isColorSupported'>;

const PLAIN: Paint = {
  isColorSupported: false,
  bold: String,
  dim: String,
  blue: String,
  cyan: String,
  green: String,
  red: String,
  yellow: String,
};

/** Plain output does without picocolors, which sets up `process.stdout` as it loads. See output.ts for the cost. */
export function paintOf(color: boolean): Paint {
  return color ? colors.createColors(true) : PLAIN;
}
