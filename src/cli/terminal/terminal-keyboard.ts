import { createInterface, emitKeypressEvents, type Key } from 'node:readline';
import { PassThrough, type Readable, type Writable } from 'node:stream';
import { ENTER, Interrupted, type Keyboard, type Pick, SPACE } from './keyboard.ts';

type Input = Readable & { setRawMode?(raw: boolean): unknown };
type Output = Writable & { columns?: number };

interface Press {
  text: string;
  key: Key;
  pasted: boolean;
}

/** The terminal then marks what is pasted, so that a pasted line end does not send half an answer. */
const MARK_PASTES = '\x1b[?2004h';
const UNMARK_PASTES = '\x1b[?2004l';
const CTRL_C: Press = { text: '', key: { name: 'c', ctrl: true }, pasted: false };
const NAMED_KEYS = new Map([
  ['\r', ENTER],
  ['\n', ENTER],
  [' ', SPACE],
]);
const USUAL_WIDTH = 80;
const PICKS_SHOWN = 10;

/** Keys go through one queue for the whole quiz, so that none typed between two prompts is lost or echoed. */
export class TerminalKeyboard implements Keyboard {
  private readonly input: Input;
  private readonly output: Output;
  private readonly presses: Press[] = [];
  private wake: (() => void) | null = null;
  private held = false;
  private pasting = false;

  constructor(input: Input, output: Output) {
    this.input = input;
    this.output = output;
  }

  get width(): number {
    return this.output.columns || USUAL_WIDTH;
  }

  async key(keys: readonly string[]): Promise<string> {
    for (;;) {
      const { text, key, pasted } = await this.press();
      if (key.ctrl && key.name === 'd') throw new Interrupted();
      // A Chinese input method may type full-width digits and letters.
      const typed = text.normalize('NFKC').toLowerCase();
      const name = NAMED_KEYS.get(typed) ?? typed;
      if (!pasted && keys.includes(name)) return name;
    }
  }

  async line(prompt: string, draft = ''): Promise<string> {
    const lines: string[] = [];
    const editor = createInterface({ input: new PassThrough(), output: this.output, terminal: true, prompt });
    let closed = false;
    editor.on('line', (line) => lines.push(line));
    editor.on('close', () => {
      closed = true;
    });
    try {
      this.hold();
      editor.prompt();
      if (draft !== '') editor.write(draft);
      for (;;) {
        const { text, key, pasted } = await this.press();
        const before = lines.length;
        // The editor would stop the process and leave the terminal raw.
        if (!(key.ctrl && key.name === 'z')) editor.write(text, key);
        if (closed) throw new Interrupted();
        if (lines.length === before) continue;
        if (!pasted) return lines.join('\n');
        editor.prompt();
      }
    } finally {
      editor.close();
    }
  }

  async pick(message: string, options: readonly Pick[]): Promise<string> {
    const { select } = await import('@clack/prompts');
    this.release();
    const { input, output } = this;
    const picked = await select({ message, options: [...options], maxItems: PICKS_SHOWN, input, output });
    if (typeof picked !== 'string') throw new Interrupted();
    return picked;
  }

  /** Gives the terminal back as it was. */
  release(): void {
    if (!this.held) return;
    this.held = false;
    this.input.off('keypress', this.onKey).off('end', this.onEnd);
    this.input.setRawMode?.(false);
    this.input.pause();
    this.output.write(UNMARK_PASTES);
  }

  private hold(): void {
    if (this.held) return;
    this.held = true;
    emitKeypressEvents(this.input);
    this.input.setRawMode?.(true);
    this.input.on('keypress', this.onKey).on('end', this.onEnd).resume();
    this.output.write(MARK_PASTES);
  }

  private async press(): Promise<Press> {
    this.hold();
    if (this.presses.length === 0) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    const press = this.presses.shift() ?? CTRL_C;
    if (press.key.ctrl && press.key.name === 'c') throw new Interrupted();
    return press;
  }

  private readonly onKey = (text: string | undefined, key: Key): void => {
    if (key.name === 'paste-start' || key.name === 'paste-end') this.pasting = key.name === 'paste-start';
    else this.queue({ text: text ?? '', key, pasted: this.pasting });
  };

  private readonly onEnd = (): void => this.queue(CTRL_C);

  private queue(press: Press): void {
    this.presses.push(press);
    this.wake?.();
  }
}
