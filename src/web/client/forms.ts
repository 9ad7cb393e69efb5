/** Sends the forms that change something. The server takes JSON only, which another site cannot send to it. */
const UNREACHABLE = 'lstack does not answer. Start it again, then try once more.';

function textAt(reply: unknown, name: string): string | null {
  const value: unknown = typeof reply === 'object' && reply !== null ? Reflect.get(reply, name) : null;
  return typeof value === 'string' ? value : null;
}

/** Resolves to what went wrong, or to null once the next page is on its way. */
async function send(form: HTMLFormElement, submitter: HTMLElement | null): Promise<string | null> {
  const body = JSON.stringify({ fields: [...new FormData(form, submitter)] });
  const response = await fetch(form.action, { method: 'POST', body, headers: { 'content-type': 'application/json' } });
  const reply: unknown = await response.json();
  const next = textAt(reply, 'location');
  if (next === null) return textAt(reply, 'problem') ?? UNREACHABLE;
  location.assign(next);
  return null;
}

async function onSubmit(event: SubmitEvent): Promise<void> {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.matches('.change-form')) return;
  event.preventDefault();
  if (form.ariaBusy === 'true') return;
  form.ariaBusy = 'true';
  const problem = await send(form, event.submitter).catch(() => UNREACHABLE);
  if (problem === null) return;
  form.ariaBusy = null;
  const alert = form.querySelector<HTMLElement>('[role=alert]');
  alert?.replaceChildren(problem);
  alert?.removeAttribute('hidden');
}

document.addEventListener('submit', onSubmit);
// Back restores a page as it was left, which was in the middle of sending.
addEventListener('pageshow', () => {
  for (const form of document.querySelectorAll('.change-form')) form.ariaBusy = null;
});

export {};
