function fieldOf(value: unknown, name: string): unknown {
  return typeof value === 'object' && value !== null ? Reflect.get(value, name) : undefined;
}

/** An answer is fetched each time it is unfolded: the page never holds one that was not asked for. */
async function showAnswer(fold: HTMLDetailsElement, answer: Element): Promise<void> {
  answer.replaceChildren();
  if (!fold.open) return;
  try {
    const reply = await fetch('/api/reveal', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ node: fold.dataset.node, question: fold.dataset.question }),
    });
    const body: unknown = await reply.json();
    if (reply.ok) answer.innerHTML = String(fieldOf(body, 'html'));
    else answer.textContent = String(fieldOf(fieldOf(body, 'error'), 'message'));
  } catch {
    answer.textContent = 'lstack is not answering. Run lstack serve again, then unfold this once more.';
  }
}

for (const fold of document.querySelectorAll<HTMLDetailsElement>('details[data-question]')) {
  const answer = fold.querySelector(':scope > div');
  if (answer === null) continue;
  fold.addEventListener('toggle', () => showAnswer(fold, answer));
  // A refresh may have unfolded it before this script ran.
  if (fold.open) void showAnswer(fold, answer);
}

async function recordStudy(button: HTMLButtonElement): Promise<void> {
  let problem = 'lstack is not answering. Run lstack serve again, then try once more.';
  button.disabled = true;
  try {
    const reply = await fetch('/api/study', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ node: button.dataset.study, yes: true }),
    });
    if (reply.ok) {
      scrollTo(0, 0);
      location.reload();
      return;
    }
    problem = String(fieldOf(fieldOf(await reply.json(), 'error'), 'message'));
  } catch {
    // The server is gone, which `problem` says already.
  }
  document.querySelector('#study [role=alert]')?.replaceChildren(problem);
  button.disabled = false;
}

const studied = document.querySelector<HTMLButtonElement>('button[data-study]');
studied?.addEventListener('click', () => recordStudy(studied));

export {};
