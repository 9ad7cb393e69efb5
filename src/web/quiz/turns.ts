import { html } from 'hono/html';
import type { Sitting } from '../../actions/proctor/sitting.ts';
import type { Asking, Marking } from '../../quiz/proctor/replies.ts';
import type { Html } from '../layout.ts';
import { button, disclosure, form, type Hidden, keyCap, labelIn, lineField, type Message, row } from './controls.ts';

export type Prose = (text: string) => Html;

const SCALE = ['guess', 'unsure', 'fairly', 'certain'] as const;

/** Asks for whatever the proctor's phase is waiting for. Moves that are no answer have signs for keys, as any letter can be an option. */
export function turn(open: Sitting, prose: Prose): Html {
  const { phase, question, marking } = open;
  if (phase === 'slots') return aboutSlots(open);
  if (phase === 'prediction') return prediction(open);
  if (phase === 'expired') return asks(open, (w) => w.expired, [onward(open, 'results')]);
  if (question === null) return asks(open, null, [onward(open, phase === 'done' ? 'results' : 'next')]);
  if (marking === null || phase === 'retry') return answering(open, question, prose);
  if (phase === 'reason')
    return typedLine(
      open,
      'answer',
      (w) => w.reason,
      (w) => w.submit,
    );
  if (phase === 'confidence') return asks(open, (w) => w.howSure, confidences(open, question));
  if (phase === 'probe') {
    const no = stepButton(open, 'n', (w) => w.no, { move: 'grade', verdict: 'incorrect' });
    return asks(open, (w) => w.probe, [misread(open, 'y', (w) => w.yes), no]);
  }
  if (phase !== 'judging') return goingOn(open, marking);
  const judge: Message = (w) => (question.type === 'diagram' ? `${w.judgeDiagram} ${w.judge}` : w.judge);
  const choices = [...grades(open), marking.can_probe && misread(open, 'm', (w) => w.misread)];
  return html`${asks(open, judge, choices)}${row([faulty(open)], true)}`;
}

export function stepButton(open: Sitting, key: string, text: Message, sent: Hidden): Html {
  return stepForm(open, sent, button({ key, label: labelIn(open.language)(text), primary: key === 'Enter' }));
}

function stepForm({ quiz, place }: Sitting, sent: Hidden, inside: Html): Html {
  return form('/quiz/step', { quiz, place, ...sent }, inside);
}

function asks(open: Sitting, text: Message | null, choices: readonly (Html | false)[]): Html {
  return html`<div class="quiz-turn" role="group" tabindex="-1" data-focus ${text && html`aria-labelledby="quiz-ask"`}>
    ${text && html`<p class="quiz-ask" id="quiz-ask">${labelIn(open.language)(text)}</p>`}${row(choices)}</div>`;
}

function answering(open: Sitting, question: Asking, prose: Prose): Html {
  const label = labelIn(open.language);
  const { marking, hint_given } = open;
  const hasHint = hint_given === null && question.has_hint && question.hint === null;
  const offersHint = marking === null ? hasHint : marking.attempt > 1;
  const submit = button({ key: 'Enter', label: label((w) => (marking ? w.tryAgain : w.submit)), primary: true });
  return html`<div class="quiz-turn">
    ${marking && html`<p class="quiz-ask">${label((w) => w.staysOpen)}</p>`}
    ${stepForm(open, { move: 'answer' }, html`${answerField(open, question, prose)}${row([submit])}`)}
  </div>
  ${row(
    [
      offersHint && stepButton(open, '?', (w) => w.commands.hint, { move: 'hint' }),
      stepButton(open, '0', (w) => (marking ? w.archive : w.commands.skip), { move: 'skip' }),
      marking !== null && regrade(open, marking, '*'),
      faulty(open),
      stop(open),
    ],
    true,
  )}`;
}

function answerField({ language, several, picks }: Sitting, { options, type }: Asking, prose: Prose): Html {
  const label = labelIn(language);
  const option = (key: string, value: string, text: Html | string): Html => html`<label class="quiz-option">
    <input type="${several ? 'checkbox' : 'radio'}" name="text" value="${value}" data-key="${key}" ${!several && 'required'}>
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
      <textarea name="text" rows="${isCode ? 6 : 2}" class="${isCode ? 'quiz-code' : ''}" required data-focus
        spellcheck="false" autocapitalize="off" aria-describedby="quiz-number quiz-prompt"></textarea></label>
    <p class="quiz-muted quiz-keys">${label((w) => w.typing)}</p>`;
}

/** The pause after a verdict, which is the last chance to correct it. */
function goingOn(open: Sitting, marking: Marking): Html {
  const last = open.phase === 'done';
  const cause = (key: string, why: 'gap' | 'misconception'): Html | false =>
    marking.needs_cause && stepButton(open, key, (w) => w.causes[why], { move: 'cause', cause: why });
  const main = [
    onward(open, !last ? 'next' : open.repeats ? 'again' : 'results'),
    cause('g', 'gap'),
    cause('b', 'misconception'),
    last && open.repeats && stepButton(open, 's', (w) => w.enough, { move: 'score' }),
  ];
  const minor = [
    regrade(open, marking, 'c'),
    marking.check_reason && stepButton(open, 'r', (w) => w.wrongReason, { move: 'grade', verdict: 'partial' }),
    faulty(open),
    !last && stop(open),
  ];
  return html`${asks(open, null, main)}${row(minor, true)}`;
}

function onward(open: Sitting, to: 'next' | 'again' | 'results'): Html {
  return stepButton(open, 'Enter', (w) => w[to], { move: to === 'results' ? 'score' : to });
}

function prediction(open: Sitting): Html {
  const label = labelIn(open.language);
  const inside = html`<label class="quiz-field">${label((w) => w.predict(open.total))}
      <input type="number" name="text" min="0" max="${open.total}" data-focus></label>
    ${row([button({ key: 'Enter', label: label((w) => w.start), primary: true })])}`;
  return html`<div class="quiz-turn">${stepForm(open, { move: 'predict' }, inside)}</div>`;
}

function aboutSlots(open: Sitting): Html {
  const leave = html`<a class="button" href="/" data-key="l"><span class="quiz-label">${labelIn(open.language)((w) => w.leave)}</span>${keyCap('l')}</a>`;
  return asks(open, (w) => w.needsAgent, [
    stepButton(open, 'r', (w) => w.replace, { move: 'abandon' }),
    open.answered > 0 && stepButton(open, 's', (w) => w.commands.stop, { move: 'score' }),
    leave,
  ]);
}

function confidences(open: Sitting, { confidence }: Asking): Html[] {
  const says = (key: string, text: Message, value: string): Html =>
    stepButton(open, key, text, { move: 'confidence', text: value });
  if (confidence === 'sure') return [says('y', (w) => w.sure, 'sure'), says('n', (w) => w.notSure, 'unsure')];
  return SCALE.map((name, place) => says(`${place + 1}`, (w) => w.scale[name], `${place + 1}`));
}

function grades(open: Sitting): Html[] {
  const keys = [
    ['y', 'correct'],
    ['p', 'partial'],
    ['n', 'incorrect'],
  ] as const;
  return keys.map(([key, verdict]) => stepButton(open, key, (w) => w.grades[verdict], { move: 'grade', verdict }));
}

function regrade(open: Sitting, { judged_by }: Marking, key: string): Html | false {
  return judged_by === 'learner' && more(open, key, (w) => w.regrade, row(grades(open)));
}

function misread(open: Sitting, key: string, text: Message): Html {
  return more(
    open,
    key,
    text,
    typedLine(
      open,
      'misread',
      (w) => w.whatMisread,
      (w) => w.submit,
    ),
  );
}

function faulty(open: Sitting): Html {
  return more(
    open,
    '!',
    (w) => w.commands.faulty,
    typedLine(
      open,
      'faulty',
      (w) => w.whyFaulty,
      (w) => w.drop,
    ),
  );
}

function stop(open: Sitting): Html {
  const inside = html`<p class="quiz-lines">${open.if_stopped ?? labelIn(open.language)((w) => w.stopping)}</p>${row([onward(open, 'results')])}`;
  return more(open, '=', (w) => w.commands.stop, inside);
}

function more({ language }: Sitting, key: string, text: Message, inside: Html): Html {
  return disclosure({ key, label: labelIn(language)(text) }, inside);
}

function typedLine(open: Sitting, move: string, question: Message, submit: Message): Html {
  const label = labelIn(open.language);
  const inside = html`${lineField(label(question))}${row([button({ key: 'Enter', label: label(submit), primary: true })])}`;
  return stepForm(open, { move }, inside);
}
