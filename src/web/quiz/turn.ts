import { html } from 'hono/html';
import type { Asking } from '../../quiz/proctor/replies.ts';
import type { Aside, Choice, Move, OpenQuiz, Prompt } from '../../quiz/proctor/turn.ts';
import type { Html } from '../layout.ts';
import { editHref } from '../parts.ts';
import { button, type Control, disclosure, form, keyCap, labelIn, lineField, linkButton, row } from './controls.ts';

export type Prose = (text: string) => Html;

/** Beside an answer any letter can be an option, so these have signs for keys. */
const SIGNS: Record<Aside, string> = { hint: '?', skip: '0', regrade: '*', faulty: '!', goto: '#', stop: '=' };

export function drawPrompt(open: OpenQuiz, prompt: Prompt, prose: Prose, isNested = false): Html {
  const { says, field, choices } = prompt;
  const text = says.map(labelIn(open.language)).join(' ');
  const controls = (minor: boolean): Html | false => {
    const some = choices.filter((choice) => (choice.minor ?? false) === minor);
    return (
      some.length > 0 &&
      row(
        some.map((choice) => control(open, choice, prose)),
        minor,
      )
    );
  };
  if (field !== undefined) {
    return html`<div class="quiz-turn" ${open.reopens_questions && field.kind === 'answer' && 'data-keeps-writing'}>${fieldForm(open, field, text, prose)}</div>${controls(true)}`;
  }
  if (isNested) return html`<p class="quiz-lines">${text}</p>${controls(false)}`;
  return html`<div class="quiz-turn" role="group" tabindex="-1" data-focus ${text && html`aria-labelledby="quiz-ask"`}>
    ${text && html`<p class="quiz-ask" id="quiz-ask">${text}</p>`}${controls(false)}</div>${controls(true)}`;
}

function control(open: OpenQuiz, choice: Choice, prose: Prose): Html {
  const { key: letter, otherKeys, does, aside } = choice;
  const label = labelIn(open.language)(choice.label);
  const key = aside === undefined || (aside === 'regrade' && open.phase !== 'retry') ? letter : SIGNS[aside];
  if (does === 'leave') return linkButton({ key, label }, '/');
  if (does === 'edit')
    return linkButton({ key, label }, editHref(open.marking?.node ?? '', open.marking?.card ?? '', '/quiz'));
  if ('move' in does) return moveButton(open, { key, otherKeys, label }, does);
  return disclosure({ key, label }, drawPrompt(open, does, prose, true));
}

export function moveButton(open: OpenQuiz, control: Control, move: Move): Html {
  const fields = move.move === 'confidence' ? { move: move.move, text: String(move.confidence) } : move;
  return moveForm(open, fields, button({ ...control, primary: control.key === 'Enter' || control.key === 'Space' }));
}

function moveForm({ quiz, place }: OpenQuiz, move: Pick<Move, 'move'>, inside: Html): Html {
  return form('/quiz/step', { quiz, place, ...move }, inside);
}

function fieldForm(
  open: OpenQuiz,
  { kind, move, submit, takesEmpty = false }: Required<Prompt>['field'],
  text: string,
  prose: Prose,
): Html {
  const send = row([button({ key: 'Enter', label: labelIn(open.language)(submit), primary: true })]);
  if (kind === 'answer' && open.question !== null) {
    const answer = moveForm(open, { move }, html`${answerField(open, open.question, prose, takesEmpty)}${send}`);
    return html`${text && html`<p class="quiz-ask">${text}</p>`}${answer}`;
  }
  const number = html`<label class="quiz-field">${text}<input type="number" name="text" min="0" max="${open.total}" data-focus></label>`;
  return moveForm(open, { move }, html`${kind === 'number' ? number : lineField(text)}${send}`);
}

function answerField(
  { language, several, picks, filled_in }: OpenQuiz,
  { options, type }: Asking,
  prose: Prose,
  takesEmpty: boolean,
): Html {
  const label = labelIn(language);
  const option = (key: string, value: string, text: Html | string): Html => html`<label class="quiz-option">
    <input type="${several ? 'checkbox' : 'radio'}" name="text" value="${value}" data-key="${key}" ${!several && 'required'} ${filled_in.includes(value) && 'checked'}>
    ${keyCap(key)}<div>${text}</div></label>`;
  const letters = options.map((text, place) =>
    option(String.fromCharCode(97 + place), picks[place] ?? '', prose(text)),
  );
  const truths = (['true', 'false'] as const).map((truth) =>
    option(
      truth.charAt(0),
      truth,
      label((w) => w.truths[truth]),
    ),
  );
  if (letters.length > 0 || type === 'true_false') {
    return html`<fieldset tabindex="-1" data-focus aria-describedby="quiz-number quiz-prompt">
      <legend class="quiz-muted">${label((w) => (several ? w.pickSeveral : w.pickOne))}</legend>
      ${letters.length > 0 ? letters : truths}</fieldset>`;
  }
  const isCode = type === 'code' || type === 'code_prediction';
  return html`<label class="quiz-field">${label((w) => w.yourAnswer)}
      <textarea name="text" rows="${isCode ? 6 : 2}" class="${isCode ? 'quiz-code' : ''}" ${!takesEmpty && 'required'} data-focus
        dir="auto" spellcheck="false" autocapitalize="off" aria-describedby="quiz-number quiz-prompt">${filled_in[0]}</textarea></label>
    <p class="quiz-muted quiz-keys">${label((w) => w.typing)}</p>`;
}
