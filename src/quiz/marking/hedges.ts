type Wording = 'high' | 'medium' | 'low' | 'guess';

/** The least sure first: "no idea, but I think…" is a guess. */
const HEDGES: readonly (readonly [Wording, RegExp])[] = [
  [
    'guess',
    /\b(?:(?:i have )?no (?:idea|clue)|(?:i )?don['’]?t know|dunno|idk|(?:just |a |wild |total ){0,3}guess(?:ing)?(?<!i guess))\b(?:,? but\b)?|不知道|瞎猜|随便猜|蒙/gi,
  ],
  [
    'low',
    /\b(?:i think|i guess|maybe|perhaps|possibly|might be|could be|(?:i['’]?m )?(?:not sure|unsure))\b(?:,? but\b)?|我觉得|我想|我猜|可能是?|也许是?|好像是?|不确定|\?$|？$/gi,
  ],
  [
    'medium',
    /\b(?:(?:i['’]?m )?(?:pretty|fairly|quite|almost) (?:sure|certain)|i believe|probably)\b|应该是?|比较确定|我相信|大概是?/gi,
  ],
  ['high', /\b(?:definitely|certainly|obviously|(?:i['’]?m )(?:sure|certain))\b|肯定是?|一定是?/gi],
];

/**
 * How sure an answer sounds, and the answer without those words. A plain statement is sure.
 * Words that the key has too are part of the answer, and no hedge.
 */
export function readHedges(text: string, key: string): { sureness: Wording; bare: string } {
  const inKey = key.toLowerCase();
  let sureness: Wording | null = null;
  let bare = text.trim();
  for (const [level, phrases] of HEDGES) {
    const rest = bare.replace(phrases, (phrase) => (inKey.includes(phrase.toLowerCase()) ? phrase : ' '));
    if (rest !== bare) sureness ??= level;
    bare = rest.trim();
  }
  if (sureness === null) return { sureness: 'high', bare };
  bare = bare.replace(/^[\s,，:]+/, '').replace(/^(?:it['’]?s|it is|that['’]?s|但是?)\s?/i, '');
  // In 我觉得是 B the 是 only leads in; by itself it is a yes.
  bare = bare.replace(/^是\s*(?=[a-zａ-ｚ\d０-９对错真假-])/i, '');
  return { sureness, bare: bare.replace(/[,，]$/, '').trim() };
}
