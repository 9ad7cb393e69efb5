import { html } from 'hono/html';
import { pictures } from '../../actions/edit/add-masks.ts';
import type { Context } from '../../vault/context.ts';
import { changeForm, field, previewButton, textBox } from '../change/form.ts';
import type { Html } from '../layout.ts';
import { topicBox } from '../parts.ts';

/** client/masks.ts turns drags on the picture into the lines of the `masks` box. */
export function masksForm(topic: string, context: Context): Html {
  const listed = pictures(context, {}).map((path) => html`<option value="${path}"></option>`);
  const fields = html`${field('Topic', topicBox('topic', topic, true), 'Pick one, or type a new name to start a deck.')}
    ${field('A picture of your vault', html`<input name="picture" list="pictures" placeholder="Type a part of its name">`)}
    <datalist id="pictures">${listed}</datalist>
    ${field('Or upload one', html`<input type="file" name="file" accept="image/*">`)}
    <div class="mask-editor">
      <p class="change-help">Drag over each part to learn. Drag a mask to move it, or its corner to resize it.</p>
      <div class="occlusion"><img alt="The picture to mask"><div class="masks"></div></div>
      <div class="actions"><select name="shape" aria-label="Shape"><option value="rect">Rectangle</option><option value="ellipse">Ellipse</option></select>
        <button type="button" class="button" data-remove>Remove a mask</button><span class="muted" role="status" data-count></span></div>
    </div>
    ${field('While one mask is asked', html`<select name="hide"><option value="all">Keep the others covered</option><option value="one">Show the others</option></select>`)}
    ${field('Question above the picture, if you want one', html`<input name="header" dir="auto">`)}
    <details><summary>The masks as text</summary>
    ${field('Masks', textBox('masks', '', { required: false }), 'Such as “1 rect left=.1 top=.2 width=.3 height=.1”. Masks with one number are asked together.')}
    </details>${previewButton()}`;
  return changeForm('/change/masks', {}, fields);
}
