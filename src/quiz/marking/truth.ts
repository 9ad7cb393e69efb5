const TRUE = ['true', 't', 'yes', 'y', '真', '对', '是', '正确'];
const FALSE = ['false', 'f', 'no', 'n', '假', '错', '否', '错误', '不对'];

/** The word must stand apart from what follows it, so that "no idea" and "false positive" are no verdicts. */
const VERDICT =
  /^[*_`]*(true|false|yes|no|[tfyn]|正确|错误|不对|[真假对错是否])[*_`]*(?:$|\s?[.,;:!。、—–]|\s-\s|\s(?=\()|\s*\n|\s?(?=因为)|\s(?=because\b|since\b|as\b))/;

/** These open like a verdict and are none: "n.a.", "false positive", "No, I don't know". */
const NO_VERDICT =
  /^(?:[tfyn]\.[a-z]\b|(?:true|false) (?:posi|nega)tive|no\W{1,3}(?:sorry\W{1,3})?(?:(?:i have )?no )?(?:idea|clue|i don['’]?t know|not sure))/i;

/** Reads "False, it takes linear time" as a verdict and its reason. Null when the text gives no clear verdict. */
export function readTruth(text: string): { truth: boolean; reason: string } | null {
  const trimmed = text.trim();
  // Only the head is folded, and only by width, so that its length still indexes the original.
  const head = trimmed.slice(0, 24).replace(/[！-～\u3000]/g, (wide) => wide.normalize('NFKC'));
  const match = VERDICT.exec(head.toLowerCase());
  const word = match?.[1] ?? '';
  if (match === null || !(TRUE.includes(word) || FALSE.includes(word))) return null;
  return { truth: TRUE.includes(word), reason: trimmed.slice(match[0].length).trim() };
}

/** Looser, for an answer to a question that is known to want a verdict: "true it halves" is clear enough. */
export function readTruthAnswer(text: string): { truth: boolean; reason: string } | null {
  const loose = /^(true|false) (?!or\b|and\b)/i.exec(text.trim());
  const said = readTruth(loose === null ? text : `${loose[1]}, ${text.trim().slice(loose[0].length)}`);
  return said === null || takesItBack(said) || NO_VERDICT.test(text.trim()) ? null : said;
}

/** As in "true, no wait, false" or "No, it's true". */
function takesItBack({ truth, reason }: { truth: boolean; reason: string }): boolean {
  const last = /\b(true|false)\W{0,3}$/i.exec(reason.slice(-12))?.[1];
  return last !== undefined && (last.toLowerCase() === 'true') !== truth;
}
