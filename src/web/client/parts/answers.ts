function fieldOf(value: unknown, name: string): unknown {
  return typeof value === 'object' && value !== null ? Reflect.get(value, name) : undefined;
}

/** An answer is fetched each time it is unfolded: the page never holds one that was not asked for. */
async function showAnswer(fold: HTMLDetailsElement, answer: Element): Promise<void> {
  answer.replaceChildren();
  if (!fold.open) return;
  try {
    const reply = await fetch(fold.dataset.question === undefined ? '/api/read-whole' : '/api/reveal', {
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

export function fetchAnswersOnUnfold(): void {
  for (const fold of document.querySelectorAll<HTMLDetailsElement>('details[data-question], details.node-whole')) {
    const answer = fold.querySelector(':scope > div');
    if (answer === null) continue;
    fold.addEventListener('toggle', () => showAnswer(fold, answer));
    // A refresh may have unfolded it before this script ran.
    if (fold.open) void showAnswer(fold, answer);
  }
}
