import { Buffer } from 'node:buffer';

/** What Notepad's "ANSI" means in Western Europe, China, Taiwan, Japan and Korea. No file says which it is. */
export type LegacyCharset = 'windows-1252' | 'gb18030' | 'big5' | 'shift_jis' | 'euc-kr';

interface EastAsian {
  charset: LegacyCharset;
  /** Two-byte codes of the punctuation and the everyday characters, which each standard keeps together. */
  everyday: [from: number, to: number][];
  /** The lowest second byte among those codes. */
  lowestTrail: number;
  /** The ranges overlap between charsets, so the commonest characters of each language break the tie. */
  frequent: string;
}

/** A tie goes to the earlier one. */
const EAST_ASIAN: readonly EastAsian[] = [
  {
    charset: 'gb18030',
    everyday: [
      [0xa1a1, 0xa3fe],
      [0xb0a1, 0xd7f9],
    ],
    lowestTrail: 0xa1,
    frequent: '，。？的一是不了在有和人这中大为上个我以要他时来用们生到作地于出就分对成会可也能下过子数学法理',
  },
  {
    charset: 'big5',
    everyday: [
      [0xa140, 0xa1fe],
      [0xa440, 0xc67e],
    ],
    lowestTrail: 0x40,
    frequent: '，。？的一是不了在有和人這中大為上個我以要他時來用們生到作地於出就分對成會可也能下過子數學法理',
  },
  {
    charset: 'shift_jis',
    everyday: [
      [0x8140, 0x8396],
      [0x889f, 0x9872],
    ],
    lowestTrail: 0x40,
    frequent: '、。のにはをたがでてとしれさいるなかすまンースルト',
  },
  {
    charset: 'euc-kr',
    everyday: [
      [0xa1a1, 0xa3fe],
      [0xb0a1, 0xc8fe],
    ],
    lowestTrail: 0xa1,
    frequent: '이다는의에을를가하고은한로지서기사리자대수도어인시스정적선형학',
  },
];

/** Bytes 0x80 to 0x9F. Elsewhere Windows-1252 is Latin-1, which some Node versions' TextDecoder takes it for. */
const WINDOWS_HIGH = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ';
const SIGN = '[€„…†‘’“”•–—™\xA0¡£§©«¬\xAD®°±²³´µ·º»¼½¾¿×÷]';
const LETTER = '[ŠŒŽšœžŸÀ-ÖØ-öø-ÿ]';
const ALONE = new RegExp(`^(?:${LETTER}|[‘“«„]${LETTER}{1,2}[’”»“]|[ª¹¢]|${SIGN}{1,3}|•+|—+|\xA0+)$`);
const IN_A_WORD = new RegExp(`^${SIGN}{0,2}${LETTER}{1,2}${SIGN}{0,2}$`);
/** How much of what is not ASCII must look right for a charset to be believed. */
const BELIEVED = 0.7;
const SAMPLED_BYTES = 64 * 1024;

/** Null when the bytes make sense in none of them, as Russian or Greek does not. */
export function guessCharset(bytes: Buffer): LegacyCharset | null {
  const start = bytes.findIndex((byte) => byte > 0x7f);
  const sample = bytes.subarray(Math.max(0, start - 1), start + SAMPLED_BYTES);
  const western = westernShare(readLegacy(sample, 'windows-1252'));
  let best: LegacyCharset | null = western >= BELIEVED ? 'windows-1252' : null;
  let bestScore = best === null ? 0 : western;
  for (const candidate of EAST_ASIAN) {
    const score = scoreOf(sample, candidate);
    // "’s" and "°C" are everyday characters too, so text that is all Western stays Western.
    if (western < 1 && score > bestScore) [best, bestScore] = [candidate.charset, score];
  }
  return best;
}

export function readLegacy(bytes: Buffer, charset: LegacyCharset): string {
  if (charset !== 'windows-1252') return new TextDecoder(charset).decode(bytes);
  return bytes.toString('latin1').replace(/[\x80-\x9F]/g, (c) => WINDOWS_HIGH.charAt(c.charCodeAt(0) - 0x80));
}

/** The bytes, or the first character that the charset lacks. */
export function writeLegacy(text: string, charset: LegacyCharset): Buffer | string {
  const spellings = spellingsOf(charset);
  let lacking: string | undefined;
  const bytes = text.replace(/[^\0-\x7F]/gu, (character) => {
    if (!spellings.has(character)) lacking ??= character;
    return spellings.get(character) ?? '';
  });
  return lacking ?? Buffer.from(bytes, 'latin1');
}

const spellingsByCharset = new Map<LegacyCharset, Map<string, string>>();

/** Node only decodes these charsets, so the way back is found by decoding every code of one or two bytes. */
function spellingsOf(charset: LegacyCharset): Map<string, string> {
  const known = spellingsByCharset.get(charset);
  if (known) return known;
  const codes: string[] = [];
  for (let lead = 0x80; lead <= 0xff; lead += 1) codes.push(String.fromCharCode(lead));
  for (let code = 0x8140; charset !== 'windows-1252' && code <= 0xfefe; code += 1) {
    if ((code & 0xff) >= 0x40) codes.push(String.fromCharCode(code >> 8, code & 0xff));
  }
  const spellings = new Map<string, string>();
  // Two line feeds, in case a decoder takes the first for the second byte of a code.
  const characters = readLegacy(Buffer.from(codes.join('\n\n'), 'latin1'), charset).split(/\n+/);
  for (const [at, character] of characters.entries()) {
    if (character !== '\uFFFD' && !spellings.has(character)) spellings.set(character, codes[at] ?? '');
  }
  spellingsByCharset.set(charset, spellings);
  return spellings;
}

/** Western text has its accents and signs one or two at a time, among plain letters. */
function westernShare(text: string): number {
  let [likely, all] = [0, 0];
  for (const { 0: run, index } of text.matchAll(/[^\0-\x7F]+/g)) {
    const touchesWord = /[a-z]/i.test(text.charAt(index - 1) + text.charAt(index + run.length));
    if (ALONE.test(run) || (touchesWord && IN_A_WORD.test(run))) likely += run.length;
    all += run.length;
  }
  return likely / all;
}

/** 0 for a charset that cannot be believed. */
function scoreOf(sample: Buffer, { charset, everyday, lowestTrail, frequent }: EastAsian): number {
  let [likely, all] = [0, 0];
  for (let at = 0; at < sample.length; at += 1) {
    const [lead = 0, trail = 0] = [sample[at], sample[at + 1]];
    if (lead < 0x80) continue;
    const code = (lead << 8) | trail;
    if (trail >= lowestTrail && everyday.some(([from, to]) => from <= code && code <= to)) likely += 1;
    all += 1;
    at += 1;
  }
  if (likely / all < BELIEVED) return 0;
  const text = readLegacy(sample, charset);
  const count = (characters: string): number => text.match(new RegExp(`[${characters}]`, 'g'))?.length ?? 0;
  return count('\uFFFD') > 1 + all / 20 ? 0 : (likely + count(frequent)) / all;
}
