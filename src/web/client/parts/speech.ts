/** A browser lists its voices a moment after it is first asked, and one that has none may never say so. */
const VOICES_WAIT_MS = 1500;
/** The range of `rate` that browsers take. */
const [SLOWEST, FASTEST] = [0.1, 10];

/** Counts the stops, so that speech which still waits for the voices does not begin after one. */
let stops = 0;

export function stopSpeaking(): void {
  stops++;
  window.speechSynthesis?.cancel();
}

/** Speaks a button's words. True once it has ended or could not begin; false if it was stopped. */
export async function speak(button: HTMLElement): Promise<boolean> {
  stopSpeaking();
  const turn = stops;
  const { say = '', lang = '', speed, voices = '' } = button.dataset;
  const voice = voiceFor(await localVoices(), lang || navigator.language, voices);
  if (turn !== stops) return false;
  if (voice === undefined) {
    explain(button, `This device has no voice of its own${lang && ` for ${lang}`}. Add one in its speech settings.`);
    return true;
  }
  const utterance = new SpeechSynthesisUtterance(say);
  utterance.voice = voice;
  utterance.lang = voice.lang;
  utterance.rate = Math.min(FASTEST, Math.max(SLOWEST, Number(speed) || 1));
  return new Promise((resolve) => {
    utterance.onend = (): void => resolve(turn === stops);
    utterance.onerror = ({ error }): void => {
      // A browser speaks nothing before the first tap, and the button is there for that.
      if (turn === stops && error !== 'not-allowed') explain(button, 'The voice of this device failed.');
      resolve(turn === stops);
    };
    speechSynthesis.speak(utterance);
  });
}

/** Any other voice sends the words to its maker's server. */
async function localVoices(): Promise<SpeechSynthesisVoice[]> {
  if (!window.speechSynthesis) return [];
  if (speechSynthesis.getVoices().length === 0) {
    await new Promise((resolve) => {
      speechSynthesis.addEventListener('voiceschanged', resolve, { once: true });
      setTimeout(resolve, VOICES_WAIT_MS);
    });
  }
  return speechSynthesis.getVoices().filter(({ localService }) => localService);
}

/** Anki names a voice with its maker in front, as in `Apple_Monica`. */
function voiceFor(voices: SpeechSynthesisVoice[], lang: string, names: string): SpeechSynthesisVoice | undefined {
  const partsOf = (tag: string): string[] => tag.toLowerCase().split(/[-_]/);
  const wanted = partsOf(lang);
  const fitting = voices.filter((voice) => partsOf(voice.lang)[0] === wanted[0]);
  const regional = fitting.filter((voice) => partsOf(voice.lang).join() === wanted.join());
  const named = fitting.find(({ name }) => names.includes(name.replaceAll(' ', '_')));
  return named ?? regional.find((voice) => voice.default) ?? regional[0] ?? fitting[0];
}

/** The words are offered, so that the card can still be answered. */
function explain(button: HTMLElement, trouble: string): void {
  if (button.nextElementSibling?.matches('.speech-trouble')) return;
  const note = Object.assign(document.createElement('small'), { className: 'speech-trouble muted', role: 'status' });
  const show = Object.assign(document.createElement('button'), { type: 'button', className: 'button' });
  show.append('Show the words');
  show.addEventListener('click', () => show.replaceWith(`“${button.dataset.say}”`));
  note.append(` ${trouble} `, show);
  button.after(note);
}

/** The quiz has buttons of its own in a playlist, and takes their clicks itself. */
export function speakOnClick(): void {
  document.addEventListener('click', ({ target }) => {
    const button = target instanceof Element ? target.closest<HTMLElement>('[data-say]') : null;
    if (button && !button.closest('#quiz')) void speak(button);
  });
}
