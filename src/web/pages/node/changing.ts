import { html } from 'hono/html';
import type { LookedUp } from '../../../actions/look/look-up.ts';
import { whenText } from '../../../actions/look/queue-words.ts';
import { changeButton, changeForm, field, previewButton } from '../../change/form.ts';
import { withDays } from '../../dates.ts';
import type { Html } from '../../layout.ts';
import { topicBox } from '../../parts.ts';

export function isToLearn({ fields, heading, assumed, in_quiz, is_topic, place }: LookedUp): boolean {
  return place.list !== 'deck' && (!is_topic || (fields.status === 'new' && !heading && !assumed)) && !in_quiz;
}

/** Follows the material of a new node. */
export function studySection(node: LookedUp): Html | null {
  if (!isToLearn(node)) return null;
  const { id, today, test_after_study } = node;
  return html`<section class="card node-status" id="study">
<div><strong>Have you read it?</strong>
<p class="muted">Its cards then join your review. ${withDays(`A test counts from ${whenText(test_after_study, today)}.`)}</p></div>
${changeButton('study', { node: id }, 'I have studied it', true)}
</section>`;
}

export function changeSection(node: LookedUp): Html {
  const { id, title, name, place, prereqs, heading, assumed, fields, is_topic } = node;
  const topic = new URLSearchParams({ topic: name });
  const addCard = html`<a class="button" href="/add?${topic.toString()}">Add a card</a>`;
  if (!is_topic)
    return html`<section id="change"><h2>Change this note</h2><div class="actions">${addCard}</div></section>`;
  const pausing =
    place.list === 'paused'
      ? changeButton('resume', { node: id }, 'Resume')
      : changeButton('pause', { node: id }, 'Pause');
  const kept = prereqs.map(
    (need) =>
      html`<label class="quiz-tick"><input type="checkbox" name="needs" value="${need.id}" checked>${need.title}</label>`,
  );
  const needs = html`${kept}${field(`Add a topic to learn before ${title}`, topicBox('needs', ''))}${previewButton()}`;
  return html`<section id="change"><h2>Change this topic</h2>
<div class="actions">${addCard}
<a class="button" href="/add/topic?${topic.toString()}">Add a topic under it</a>
${!heading && (assumed || fields.status !== 'new') && changeButton('study', { node: id }, 'I studied it again')}${pausing}</div>
<details><summary>Set its prerequisites</summary>${changeForm('/change/prerequisites', { node: id }, needs)}</details>
${orderForms(node)}
</section>`;
}

function orderForms({ id, title, ancestors }: LookedUp): Html {
  const name = field('New name', html`<input name="title" value="${title}" dir="auto" required>`);
  const toTop =
    ancestors.length > 0 ? html`<button class="button" name="root" value="yes">Move it to the top</button>` : undefined;
  const place = html`${field('Put it under', topicBox('parent', ''))}${previewButton(toTop)}`;
  const deletion = html`<p class="change-help">You see what goes with it before anything is deleted. To keep it out of your day instead, pause it.</p>
<div class="actions"><button class="button">See what would be deleted</button></div>`;
  return html`<details><summary>Rename it</summary>${changeForm('/change/rename', { node: id }, html`${name}${previewButton()}`)}</details>
<details><summary>Move it</summary>${changeForm('/change/move', { node: id }, place)}</details>
<details><summary>Delete it</summary>${changeForm('/change/delete', { node: id }, deletion)}</details>`;
}
